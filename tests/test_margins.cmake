target_sources(test_margins PRIVATE margins_checks.c margins_plain.c)
