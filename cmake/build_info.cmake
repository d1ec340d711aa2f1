# Writes build_info.h, for the provenance of records. It changes only when its contents do.
set(COMMIT unknown)
if(EXISTS ${SOURCE}/.git)
  execute_process(COMMAND git -C ${SOURCE} rev-parse --short=12 HEAD
                  OUTPUT_VARIABLE head OUTPUT_STRIP_TRAILING_WHITESPACE ERROR_QUIET)
  execute_process(COMMAND git -C ${SOURCE} status --porcelain -- src cmake CMakeLists.txt
                  OUTPUT_VARIABLE changes ERROR_QUIET)
  if(head AND changes)
    set(COMMIT ${head}-modified)
  elseif(head)
    set(COMMIT ${head})
  endif()
endif()

# Flags that hold a path or a quoted string would say who built it, or where.
string(REGEX REPLACE "[^ ]*[/\"\\\\][^ ]*" "" FLAGS "${FLAGS}")
string(REGEX REPLACE " +" " " FLAGS "${FLAGS}")
string(STRIP "${FLAGS}" FLAGS)

configure_file(${CMAKE_CURRENT_LIST_DIR}/build_info.h.in build_info.h @ONLY)
