"""Where choosing one split at a time goes wrong, and what does better."""
