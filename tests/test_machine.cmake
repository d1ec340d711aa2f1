# The part of these tests that needs several ranks. They talk through shared memory alone.
if(HANOI_MPI)
  add_executable(three_ranks three_ranks.c)
  target_link_libraries(three_ranks PRIVATE core support)
  target_link_options(three_ranks PRIVATE LINKER:--wrap=sched_getaffinity)
  add_test(NAME three_ranks COMMAND mpirun --allow-run-as-root --oversubscribe --bind-to none
           --mca pml ob1 --mca btl self,vader --mca mpi_yield_when_idle 1 -n 3 $<TARGET_FILE:three_ranks>)
  set_tests_properties(three_ranks PROPERTIES TIMEOUT 120)
endif()
