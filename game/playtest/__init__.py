"""Running many simulated battles, and reporting on them."""
