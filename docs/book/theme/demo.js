// Loads the step when its picture is clicked. From then on the demo is the step's own Rust.
document.querySelector("#demo .run")?.addEventListener("click", async () => {
    const demo = document.getElementById("demo");
    demo.dataset.state = "loading";
    try {
        const step = await import(new URL("demo.js", location.href));
        await step.default();
        demo.querySelector("canvas").focus({ preventScroll: true });
    } catch (error) {
        console.error(error);
        demo.dataset.state = "stopped";
        demo.querySelector(".status").textContent ||=
            location.protocol === "file:"
                ? "A browser runs a step only from a server: try cargo xtask book --serve."
                : `The step could not be loaded: ${error.message}`;
    }
});

// In the demo, an arrow key moves a slider, and does not turn the page.
document.getElementById("demo")?.addEventListener("keydown", (event) => event.stopPropagation());
