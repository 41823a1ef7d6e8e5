name: Grade

on:
  workflow_dispatch:
    inputs:
      worksheet:
        description: The worksheet
        required: true
      folder:
        description: A folder of this repository with export.zip, and any roster.csv and grades.csv
        required: true
      from:
        description: The first step that was set
      through:
        description: The last step that was set
      column:
        description: The roster's column for these marks

permissions:
  contents: read

jobs:
  grade:
    runs-on: ubuntu-24.04
    steps:
      - name: Keep students' work and marks out of public view
        if: ${{ !github.event.repository.private }}
        run: echo "::error::Grade only in a private repository." && exit 1
      - uses: actions/checkout@v4
        with:
          persist-credentials: false
      - name: Install Rust and the renderer, and let AppArmor allow the sandbox
        run: |
          rustup toolchain install 1.95 --profile minimal
          rustup default 1.95
          sudo bash grading/packages.sh
          sudo sysctl kernel.apparmor_restrict_unprivileged_userns=0
      - uses: Swatinem/rust-cache@v2
      - name: Grade
        env:
          WORKSHEET: ${{ inputs.worksheet }}
          FOLDER: ${{ inputs.folder }}
          FROM: ${{ inputs.from }}
          THROUGH: ${{ inputs.through }}
          COLUMN: ${{ inputs.column }}
        run: |
          options=(${FROM:+--from "$FROM"} ${THROUGH:+--through "$THROUGH"} ${COLUMN:+--column "$COLUMN"})
          [ ! -f "$FOLDER/roster.csv" ] || options+=(--roster "$FOLDER/roster.csv")
          cargo xtask grade "$WORKSHEET" "$FOLDER/export.zip" --out "$FOLDER/grades.csv" "${options[@]}"
      - uses: actions/upload-artifact@v4
        with:
          name: grades
          path: ${{ inputs.folder }}/grades.*
          retention-days: 7
