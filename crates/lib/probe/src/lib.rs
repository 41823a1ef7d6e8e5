//! What the checker asks a step to render, and what the step answers.
