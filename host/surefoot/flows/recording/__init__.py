"""Recording: what the extension saw, folded into steps, kept in a journal and saved as a flow."""
