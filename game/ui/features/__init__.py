"""What plugs into the battle screen, as menus, keys, bars and overlays. `standard` lists them."""
