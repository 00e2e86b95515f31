"""One geometry for every rule set: terrain, footprints, distance, movement and sight."""
