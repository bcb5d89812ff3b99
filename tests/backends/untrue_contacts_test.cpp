// What the guard makes of a contact whose point and depth cannot both be true.
#include <unwedge/detail/world/backend_queries.hpp>
#include <unwedge/testing/scripted_backend.hpp>

#include "support/catch.hpp"

using namespace unwedge;

TEST_CASE("a contact that its point belies is dropped, and the place does not count as free") {
  // The capsule's side is at x = 10.5, and the obstacle lies beyond that.
  const auto [x, depth, believed] = GENERATE(table<float, float, bool>({
      {10.4F, 0.1F, true},
      {10.5F, 0.1F, true},      // Some engines give the point on the capsule.
      {10.505F, 0.005F, true},  // Within what their geometry may be off by.
      {1.5F, 9.0F, true},       // Buried, with the way out behind it.
      {0.0F, 0.1F, true},       // A point that was never set.
      {50.0F, 0.1F, true},      // Or one that has nothing to do with the capsule.
      {10.54F, 0.04F, false},
      {10.8F, 0.3F, false},
      {10.4F, 9.0F, false},
  }));
  CAPTURE(x, depth);
  testing::ScriptedBackend backend;
  backend.overlaps.otherwise = {{{x, 0, 0}, {-1, 0, 0}, depth}};
  const Settings settings = Settings::player(0.5F, 2.0F);
  Input input;
  input.center = {10, 0, 0};
  const unwedge::detail::Frame<float> frame(settings.world, input.center);
  unwedge::detail::BackendQueries<float, testing::ScriptedBackend> queries(backend);
  unwedge::detail::ContactList contacts;
  queries.start(settings, frame, input).overlap({{}, 0.5F, 0.5F}, 0.0F, contacts);
  CHECK(contacts.count == (believed ? 1 : 0));
  CHECK(contacts.incomplete == !believed);
}
