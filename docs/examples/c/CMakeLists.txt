cmake_minimum_required(VERSION 3.25)
project(Lander LANGUAGES C)

find_package(Topple 1 REQUIRED)
add_executable(lander lander.c)
target_link_libraries(lander PRIVATE Topple::topple)
