// The mock world, compiled once and optimised, for the tests that are not.
#include <unwedge/testing/mock_character.hpp>

template class unwedge::testing::BasicMockWorld<float>;
template class unwedge::testing::BasicMockCharacter<float>;
