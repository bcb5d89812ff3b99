// The guard's logic and the mock world, compiled once and optimised, for the tests that link them.
#define UNWEDGE_IMPLEMENTATION
#include <unwedge/testing/mock_character.hpp>
#include <unwedge/unwedge.hpp>

template class unwedge::testing::BasicMockWorld<float>;
template class unwedge::testing::BasicMockCharacter<float>;
