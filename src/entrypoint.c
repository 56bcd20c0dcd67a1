// R looks for R_init_dlspc. Calling Rust from here also stops the linker from dropping it.

void R_init_dlspc_extendr(void *dll);

void R_init_dlspc(void *dll) {
    R_init_dlspc_extendr(dll);
}
