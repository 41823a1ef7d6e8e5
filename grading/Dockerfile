# `cargo xtask grade`, for any system that runs containers. docs/grading.md has the commands.
FROM rust:1.95-slim-trixie
COPY grading/packages.sh /tmp/
RUN bash /tmp/packages.sh
WORKDIR /opt/shadowlab
COPY . .
# A handout builds every worksheet's libraries, and proves that each solution passes here.
RUN cargo fetch --locked && cargo xtask handout /tmp/handout && rm -r /tmp/handout
ENV CARGO_NET_OFFLINE=true
WORKDIR /class
ENTRYPOINT ["/opt/shadowlab/target/debug/xtask", "grade"]
