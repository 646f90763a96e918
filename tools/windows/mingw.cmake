# Cross-compiles for 64-bit Windows with Debian's MinGW-w64. Libraries are found only under the
# folder that CMAKE_FIND_ROOT_PATH names.
set(CMAKE_SYSTEM_NAME Windows)
set(CMAKE_SYSTEM_PROCESSOR AMD64)
set(CMAKE_C_COMPILER x86_64-w64-mingw32-gcc-posix)
set(CMAKE_CXX_COMPILER x86_64-w64-mingw32-g++-posix)
set(CMAKE_RC_COMPILER x86_64-w64-mingw32-windres)
# MinGW's GCC counts on the registers that its own copy of an inline function spares, though the
# linker may keep another file's copy. fmt, for one, then prints wrong digits.
add_compile_options($<$<COMPILE_LANGUAGE:CXX>:-fno-ipa-ra>)
set(CMAKE_EXE_LINKER_FLAGS_INIT -static)
set(CMAKE_FIND_ROOT_PATH_MODE_INCLUDE ONLY)
set(CMAKE_FIND_ROOT_PATH_MODE_LIBRARY ONLY)
set(CMAKE_FIND_ROOT_PATH_MODE_PACKAGE ONLY)
set(CMAKE_FIND_ROOT_PATH_MODE_PROGRAM NEVER)
