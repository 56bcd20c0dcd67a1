// R looks for R_init_dlspc. Calling Rust from here also stops the linker from dropping it.

#include <R_ext/Error.h>
#include <stdbool.h>

bool dlspc_hold_spare(void);
void R_init_dlspc_extendr(void *dll);

void R_init_dlspc(void *dll) {
    if (!dlspc_hold_spare()) Rf_error("There is not enough memory to load dlspc.");
    R_init_dlspc_extendr(dll);
}
