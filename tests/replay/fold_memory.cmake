target_link_options(test_replay_fold_memory PRIVATE
  LINKER:--wrap=malloc,--wrap=calloc,--wrap=realloc)
