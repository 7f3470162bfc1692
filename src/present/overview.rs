//! Overview: the headline figures, and the month at a glance.
