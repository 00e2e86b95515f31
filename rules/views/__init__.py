"""What one side knows, and what a screen may show."""
