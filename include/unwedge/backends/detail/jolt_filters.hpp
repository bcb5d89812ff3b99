// Asks a game's shape filters and contact listeners what its character passes through, as Jolt itself would.
#pragma once

// Jolt.h must come before Jolt's other headers.
#include <Jolt/Jolt.h>

#include <Jolt/Physics/Body/Body.h>
#include <Jolt/Physics/Character/CharacterVirtual.h>
#include <Jolt/Physics/Collision/CollideShape.h>
#include <Jolt/Physics/Collision/ContactListener.h>
#include <Jolt/Physics/Collision/Shape/SphereShape.h>
#include <Jolt/Physics/Collision/ShapeFilter.h>
#include <Jolt/Physics/Collision/SimShapeFilter.h>

#include <type_traits>
#include <unwedge/backends/detail/jolt_vectors.hpp>
#include <unwedge/backends/detail/probes.hpp>
#include <utility>

namespace unwedge::detail::adapter::jolt {

/// Its own name changed after Jolt 5.5.
using CharacterContact = JPH::CharacterVirtual::ContactList::value_type;

/// Jolt 5.5 and older hand a listener the parts of a contact, and newer ones the whole.
template <class Listener>
bool validate(Listener& listener, const JPH::CharacterVirtual& self, const CharacterContact& contact) {
  const JPH::CharacterVirtual* other = contact.mCharacterB;
  if constexpr (std::is_invocable_v<decltype(&Listener::OnContactValidate), Listener&, decltype(&self),
                                    decltype(contact)>) {
    return other != nullptr ? listener.OnCharacterContactValidate(&self, contact)
                            : listener.OnContactValidate(&self, contact);
  } else {
    return other != nullptr ? listener.OnCharacterContactValidate(&self, other, contact.mSubShapeIDB)
                            : listener.OnContactValidate(&self, contact.mBodyB, contact.mSubShapeIDB);
  }
}

/// One for each query. Jolt's walks over shapes take it as their `ShapeFilter`, and probes as their `TouchFilter`.
template <class T>
class GameFilters final : public JPH::ShapeFilter, public TouchFilter<T> {
 public:
  JPH::RVec3 origin = JPH::RVec3::sZero();  ///< The probe's.
  const JPH::ShapeFilter* shape_filter = nullptr;
  const JPH::CharacterVirtual* character = nullptr;
  // These two are asked about `own_body`, and need it.
  const JPH::SimShapeFilter* simulation_filter = nullptr;
  JPH::ContactListener* listener = nullptr;
  const JPH::Body* own_body = nullptr;

  bool asks_character_listener() const { return character != nullptr && character->GetListener() != nullptr; }
  bool judges_touches() const { return listener != nullptr || asks_character_listener(); }

  /// Says whose shapes come next.
  void meet(const JPH::Body& body) {
    body_ = &body;
    other_ = nullptr;
    if (shape_filter != nullptr) shape_filter->mBodyID2 = body.GetID();
    if (!asks_character_listener()) return;
    body_id_ = body.GetID();
    motion_ = body.GetMotionType();
    user_data_ = body.GetUserData();
  }
  void meet(const JPH::CharacterVirtual& other) {
    body_ = nullptr;
    other_ = &other;
    body_id_ = {};
    motion_ = JPH::EMotionType::Kinematic;
    user_data_ = other.GetUserData();
  }
  /// Says which leaf or triangle the next touches are on.
  void meet(const JPH::SubShapeID& part) { part_ = part; }

  using JPH::ShapeFilter::ShouldCollide;
  /// Jolt's characters ask about pairs of shapes, so a game's filter is asked that way for rays too.
  bool ShouldCollide(const JPH::Shape* shape, const JPH::SubShapeID& part) const override {
    if (body_ == nullptr) return true;
    if (simulation_filter != nullptr &&
        !(own_body_is_first()
              ? simulation_filter->ShouldCollide(*own_body, own_body->GetShape(), {}, *body_, shape, part)
              : simulation_filter->ShouldCollide(*body_, shape, part, *own_body, own_body->GetShape(), {}))) {
      return false;
    }
    if (shape_filter == nullptr) return true;
    if (character != nullptr) return shape_filter->ShouldCollide(character->GetShape(), {}, shape, part);
    if (own_body != nullptr) return shape_filter->ShouldCollide(own_body->GetShape(), {}, shape, part);
    const JPH::SphereShape stand_in(1.0F);
    stand_in.SetEmbedded();
    return shape_filter->ShouldCollide(&stand_in, {}, shape, part);
  }

  bool admits(BasicVec3<T> point, BasicVec3<T> normal, T depth) const override {
    if (asks_character_listener())
      return validate(*character->GetListener(), *character, contact(point, normal, depth));
    if (listener == nullptr || body_ == nullptr) return true;
    JPH::CollideShapeResult result(to(point - normal * depth), to(point), to(-normal), static_cast<float>(depth), {},
                                   part_, {});
    const JPH::Body* first = own_body;
    const JPH::Body* second = body_;
    if (!own_body_is_first()) {
      std::swap(first, second);
      result = result.Reversed();
    }
    result.mBodyID2 = second->GetID();
    const JPH::ValidateResult answer = listener->OnContactValidate(*first, *second, origin, result);
    return answer == JPH::ValidateResult::AcceptContact ||
           answer == JPH::ValidateResult::AcceptAllContactsForThisBodyPair;
  }

 private:
  /// Jolt promises a listener the more mobile body first, and of two alike the one with the lower id.
  bool own_body_is_first() const {
    if (own_body->GetMotionType() == body_->GetMotionType()) return own_body->GetID() < body_->GetID();
    return own_body->GetMotionType() > body_->GetMotionType();
  }

  CharacterContact contact(BasicVec3<T> point, BasicVec3<T> normal, T depth) const {
    CharacterContact made;
    made.mBodyB = body_id_;
    made.mCharacterB = other_;
    if (other_ != nullptr) made.mCharacterIDB = other_->GetID();
    made.mSubShapeIDB = part_;
    made.mPosition = origin + to(point);
    made.mLinearVelocity = JPH::Vec3::sZero();
    made.mContactNormal = made.mSurfaceNormal = to(normal);
    made.mDistance = static_cast<float>(-depth);
    made.mFraction = 0.0F;
    made.mMotionTypeB = motion_;
    made.mIsSensorB = false;
    made.mUserData = user_data_;
    made.mMaterial = JPH::PhysicsMaterial::sDefault;
    return made;
  }

  const JPH::Body* body_ = nullptr;
  const JPH::CharacterVirtual* other_ = nullptr;
  // Copies, because a character's listener is asked after the body's lock is given up.
  JPH::BodyID body_id_;
  JPH::EMotionType motion_ = JPH::EMotionType::Static;
  JPH::uint64 user_data_ = 0;
  JPH::SubShapeID part_;
};

}  // namespace unwedge::detail::adapter::jolt
