"""Everything between the rules and the Storyteller: files, drawing, windows and map making."""
