// The only code that knows the backend's type. All else sees `Queries`, and so is compiled once for all backends.
#pragma once

#include <optional>
#include <unwedge/detail/world/world_queries.hpp>

namespace unwedge::detail {

/// A call that the backend lacks finds nothing; each public class asserts the calls that it cannot do without.
template <class T, class Backend>
class BackendQueries final : public WorldQueries<T> {
 public:
  explicit BackendQueries(const Backend& backend) : backend_(backend) {}

  [[nodiscard]] bool has_given_contacts() const override { return this->input_has_contacts(); }

  void given_contacts(const Probe& collider, float margin, ContactList& out) override {
    this->read_given_contacts(collider, margin, out);
  }

  bool can_stand([[maybe_unused]] Vec3 center) override {
    if constexpr (has_can_stand<Backend, T>) {
      return backend_.can_stand(this->frame().world_point(center));
    } else {
      return true;
    }
  }

 private:
  using WorldQueries<T>::buffer_size;

  [[nodiscard]] BasicRay<T> world_ray(Vec3 from, Vec3 direction, float distance) const {
    const Frame<T>& local = this->frame();
    return {local.world_point(from), local.world_direction(direction), local.world_length(distance)};
  }

  LocalHit cast(const Probe& probe, Vec3 direction, float distance) override {
    [[maybe_unused]] const BasicRay<T> ray = world_ray(probe.center, direction, distance);
    std::optional<BasicHit<T>> answer;
    if constexpr (has_cast_ray<Backend, T>) {
      if (probe.radius <= 0.0F) answer = backend_.cast_ray(ray.origin, ray.direction, ray.distance, this->mask());
    }
    if constexpr (has_cast_capsule<Backend, T>) {
      if (probe.radius > 0.0F) {
        answer = backend_.cast_capsule(world_capsule(this->frame(), probe), ray.direction, ray.distance, this->mask());
      }
    }
    return this->read_hit(answer, probe, direction, distance);
  }

  void cast_fan(Vec3 from, const Vec3* directions, std::uint32_t count, float distance, LocalHit* out) override {
    const Probe origin{from, 0.0F, 0.0F};
    if constexpr (has_cast_rays<Backend, T>) {
      BasicRay<T> batch[most_rays];
      std::optional<BasicHit<T>> answers[most_rays];
      for (std::uint32_t i = 0; i < count; ++i) batch[i] = world_ray(from, directions[i], distance);
      backend_.cast_rays(batch, std::size_t{count}, this->mask(), answers);
      for (std::uint32_t i = 0; i < count; ++i) out[i] = this->read_hit(answers[i], origin, directions[i], distance);
    } else {
      for (std::uint32_t i = 0; i < count; ++i) out[i] = cast(origin, directions[i], distance);
    }
  }

  void collide(const Probe& probe, float margin, ContactList& out) override {
    BasicContact<T> buffer[buffer_size];
    std::size_t count = 0;
    if constexpr (has_overlap_capsule<Backend, T>) {
      const BasicCapsule<T> fat =
          world_capsule(this->frame(), Probe{probe.center, probe.half_axis, probe.radius + margin});
      count = static_cast<std::size_t>(backend_.overlap_capsule(fat, this->mask(), buffer, buffer_size));
    }
    this->read_contacts(buffer, count < buffer_size ? count : buffer_size, probe, margin, margin, out);
  }

  const Backend& backend_;
};

}  // namespace unwedge::detail
