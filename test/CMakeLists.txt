configure_file(lit.site.cfg.py.in lit.site.cfg.py @ONLY)
configure_file(Kernels/lit.site.cfg.py.in Kernels/lit.site.cfg.py @ONLY)
add_subdirectory(Fuzz)
