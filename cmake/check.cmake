# hanoi-check links nothing of ours, since it is a second witness. Its source is installed too, to
# be read beside the proof.
add_executable(hanoi-check src/check/hanoi-check.c)
target_link_libraries(hanoi-check PRIVATE OpenMP::OpenMP_C)
target_compile_options(hanoi-check PRIVATE ${warnings})

install(TARGETS hanoi-check)
install(FILES docs/hanoi-check.1 DESTINATION ${CMAKE_INSTALL_MANDIR}/man1)
install(FILES src/check/hanoi-check.c DESTINATION ${CMAKE_INSTALL_DOCDIR})
