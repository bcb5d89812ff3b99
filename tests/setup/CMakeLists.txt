# The setup check, in every engine of this build.
unwedge_add_test(setup_tests SOURCES correct_play_test.cpp game.cpp mistakes_test.cpp LIBRARIES guard_logic lab_variants
                 OPTIMISED)
