"""Reads Tiled's maps, tilesets and templates, as XML or JSON, into one typed model."""
