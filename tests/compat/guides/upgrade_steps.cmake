# Every edit of a released program, the latest first:
# upgrade_step(<its heading in CHANGELOG.md> <file> <the text before> <the text after>)

upgrade_step("A host that was replaced comes back by itself" 1.1/tests/docs/matches_test.cpp
  "run({&first, &second}, 3s)" "run({&first, &second}, 70s)")
upgrade_step("A host that was replaced comes back by itself" 1.1/tests/docs/matches_test.cpp
  "make_game(1000)" "make_game(10000)")
upgrade_step("`PlayerSet` has no 16-bit constructor and no `bits()`" 1.1/tests/docs/matches_test.cpp
  "slots_last_time{0b10}" "slots_last_time = retick::PlayerSet::from_mask(0b10)")
upgrade_step("`PlayerSet` has no 16-bit constructor and no `bits()`" 1.1/tests/docs/matches_test.cpp
  "other_slots{0b01}" "other_slots = retick::PlayerSet::from_mask(0b01)")
