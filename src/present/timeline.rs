//! Timeline: its sentence and its figures.
