version: 1
textures: hardware
