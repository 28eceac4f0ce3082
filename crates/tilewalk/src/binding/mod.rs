//! What the Python and JavaScript bindings share. It is no part of the stable interface.
