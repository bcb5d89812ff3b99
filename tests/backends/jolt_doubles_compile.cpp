// Compiled for Jolt in double precision, but not linked.
#include <unwedge/backends/jolt_motor.hpp>

template class unwedge::BasicJoltBackend<float>;
template class unwedge::BasicJoltBackend<double>;
template class unwedge::BasicJoltMotor<float>;
template class unwedge::BasicJoltMotor<double>;
