// A program of its own, since every file of one program must agree on the macro.
namespace asserts {
namespace {
int made = 0;
int failed = 0;
}  // namespace
}  // namespace asserts
#define UNWEDGE_ASSERT(condition) (++asserts::made, asserts::failed += (condition) ? 0 : 1)

#include <unwedge/guard.hpp>

#include "harness/trials.hpp"
#include "support/catch.hpp"

TEST_CASE("a game's own UNWEDGE_ASSERT is used, in a release build too, and no invariant fails") {
  for (std::uint64_t seed = 1; seed <= 30; ++seed) {
    const properties::Trial trial = properties::rubble(seed);
    unwedge::Guard guard{unwedge::Settings::agent(trial.body.radius, trial.body.height)};
    guard.settings.body = trial.body.rigid ? unwedge::Body::dynamic : unwedge::Body::kinematic;
    run(
        trial, [&](const properties::Backend& backend, const unwedge::Input& in) { return guard.step(backend, in); },
        nullptr);
  }
  CHECK(asserts::made > 0);
  CHECK(asserts::failed == 0);
}
