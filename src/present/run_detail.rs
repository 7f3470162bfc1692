//! The panel of one run: its attempts, and why it was late.
