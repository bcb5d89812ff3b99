unwedge_add_test(c_tests SOURCES bad_calls_test.cpp motor_test.cpp same_as_cpp_test.cpp settings_test.cpp tools_test.cpp
                 LIBRARIES guard_logic unwedge::c_static)
