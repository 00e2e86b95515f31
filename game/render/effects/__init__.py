"""Animation and keystone correction."""
