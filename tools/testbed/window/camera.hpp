// A camera that circles the character.
#pragma once

#include <algorithm>
#include <cmath>
#include <glm/glm.hpp>
#include <glm/gtc/matrix_transform.hpp>
#include <optional>

namespace testbed {

struct Camera {
  glm::vec3 target{0.0F};
  float yaw = 0.0F;  ///< Zero looks along -z.
  float pitch = 0.85F;
  float distance = 11.0F;
  /// The part of the window that it fills, in the pixels of Dear ImGui.
  glm::vec2 corner{0.0F};
  glm::vec2 size{1.0F};

  void orbit(glm::vec2 radians) {
    yaw += radians.x;
    pitch = std::clamp(pitch + radians.y, -0.2F, 1.55F);
  }

  void zoom(float notches) { distance = std::clamp(distance * std::pow(0.88F, notches), 0.1F, 300.0F); }

  /// Lags a little, so that the character's jitter shows as the character's.
  void follow(glm::vec3 point, float seconds) { target = glm::mix(point, target, std::exp(-8.0F * seconds)); }

  /// Headings (x, z).
  glm::vec2 forward() const { return {std::sin(yaw), -std::cos(yaw)}; }
  glm::vec2 right() const { return {std::cos(yaw), std::sin(yaw)}; }

  glm::vec3 eye() const {
    const glm::vec2 back = -forward() * std::cos(pitch);
    return target + distance * glm::vec3(back.x, std::sin(pitch), back.y);
  }

  glm::mat4 view() const { return glm::lookAt(eye(), target, {0.0F, 1.0F, 0.0F}); }
  glm::mat4 projection() const { return glm::perspective(0.85F, size.x / size.y, distance / 50, distance * 40); }

  /// Nothing for a point behind the camera.
  std::optional<glm::vec2> pixel_of(glm::vec3 point) const {
    const glm::vec4 clip = projection() * view() * glm::vec4(point, 1.0F);
    if (clip.w <= 0.0F) return std::nullopt;
    return corner + size * (0.5F + 0.5F * glm::vec2(clip.x, -clip.y) / clip.w);
  }

  glm::vec3 direction_through(glm::vec2 pixel) const {
    const glm::vec2 share = 2.0F * (pixel - corner) / size - 1.0F;
    const glm::mat4 lens = projection();
    const glm::vec3 from_eye(share.x / lens[0][0], -share.y / lens[1][1], -1.0F);
    return glm::normalize(glm::transpose(glm::mat3(view())) * from_eye);
  }
};

}  // namespace testbed
