# Builds a static library whose own build system cannot: NAME, from the SOURCES and HEADERS
# (patterns) in the folder FROM.
cmake_minimum_required(VERSION 3.25)
project(${NAME} LANGUAGES C CXX)

list(TRANSFORM SOURCES PREPEND ${FROM}/)
list(TRANSFORM HEADERS PREPEND ${FROM}/)
file(GLOB sources ${SOURCES})
file(GLOB headers ${HEADERS})
add_library(${NAME} STATIC ${sources})
target_include_directories(${NAME} PRIVATE ${FROM} ${CMAKE_INSTALL_PREFIX}/include
                           ${CMAKE_INSTALL_PREFIX}/include/stb)
install(TARGETS ${NAME})
install(FILES ${headers} TYPE INCLUDE)
