// This file has not been run, or compiled against Unity. docs/unity.md says what has been.
using UnityEngine;

namespace Unwedge
{
    /// <summary>Moves an upright CharacterController, or a Rigidbody with a CapsuleCollider, and keeps it from getting wedged.</summary>
    [DisallowMultipleComponent]
    public sealed class UnwedgeCharacter : MonoBehaviour, IColliderQueries
    {
        public Preset preset = Preset.Player;
        public LayerMask obstacleLayers = Physics.AllLayers;
        [Tooltip("Logs mistakes in the set-up, in the Editor and in development builds.")]
        public bool checkSetup = true;

        /// <summary>Its guard has the settings, Suspend and Resize. Call its Reset after a teleport.</summary>
        public Motor Motor { get; private set; }

        CharacterController controller;
        Rigidbody body;
        Collider own;
        CapsuleCollider probe;
        RaycastHit[] hits = new RaycastHit[16];
        Collider[] colliders = new Collider[16];
        bool wasCast;
        Capsule asked;

        Vector3 Center => controller != null ? transform.TransformPoint(controller.center)
            : body.position + body.rotation * Vector3.Scale(((CapsuleCollider)own).center, transform.lossyScale);

#if UNITY_6000_0_OR_NEWER
        Vector3 BodyVelocity { get => body.linearVelocity; set => body.linearVelocity = value; }
#else
        Vector3 BodyVelocity { get => body.velocity; set => body.velocity = value; }
#endif

        void Awake()
        {
            bool isController = TryGetComponent(out controller);
            CapsuleCollider capsule = null;
            if (!isController && !(TryGetComponent(out body) && !body.isKinematic && TryGetComponent(out capsule) && capsule.direction == 1))
            {
                Debug.LogError("UnwedgeCharacter needs a CharacterController, or a dynamic Rigidbody with a CapsuleCollider along Y.", this);
                return;
            }
            own = isController ? (Collider)controller : capsule;
            Vector3 scale = transform.lossyScale;
            float radius = (isController ? controller.radius : capsule.radius) * Mathf.Max(Mathf.Abs(scale.x), Mathf.Abs(scale.z));
            float height = (isController ? controller.height : capsule.height) * Mathf.Abs(scale.y);
            var settings = new Settings(preset, radius, Mathf.Max(height, 2 * radius));
            settings["world.gravity"] = Physics.gravity.magnitude;
            settings["obstacle_layers"] = unchecked((uint)obstacleLayers.value);
            if (isController)
            {
                settings["padding"] = Mathf.Min(controller.skinWidth, radius);
                settings["step_height"] = controller.stepOffset;
                settings["max_slope"] = Mathf.Min(controller.slopeLimit, 89) * Mathf.Deg2Rad;
                controller.minMoveDistance = 0; // A dropped move would look like a jam.
            }
            else
            {
                settings["body"] = 1;
                body.freezeRotation = true;
            }
            Motor = new Motor(settings, new ColliderBackend(this));
            if (checkSetup && Debug.isDebugBuild) Motor.SetupCheck = new SetupCheck();

            // ComputePenetration takes a collider, but at any pose. So this one is a trigger, parked out of the way.
            var holder = new GameObject("Unwedge probe") { hideFlags = HideFlags.HideInHierarchy };
            DontDestroyOnLoad(holder);
            holder.transform.position = new Vector3(0, -10000, 0);
            probe = holder.AddComponent<CapsuleCollider>();
            probe.isTrigger = true;
        }

        void OnDestroy()
        {
            if (probe != null) Destroy(probe.gameObject);
        }

        /// <summary>Call it once a frame for a controller, and from FixedUpdate for a Rigidbody. A jump speed of zero is no jump.</summary>
        public StepOutput Move(Vector3 desiredVelocity, float jumpSpeed = 0, float? distanceToGoal = null)
        {
            if (Motor == null) return new StepOutput { Outcome = Outcome.InvalidInput };
            var input = new StepInput { Center = Center, DesiredVelocity = desiredVelocity, DeltaTime = Time.deltaTime, DistanceToGoal = distanceToGoal };
            if (controller != null)
            {
                Vector3 motion = Motor.StepController(input, jumpSpeed);
                if (!Motor.LastOutput.Displacement.IsZero)
                {
                    transform.position += (Vector3)Motor.LastOutput.Displacement;
                    Physics.SyncTransforms(); // Or Move would start from the old place.
                }
                CollisionFlags touched = controller.Move(motion);
                Motor.ControllerMoved(Center, (touched & CollisionFlags.Above) != 0);
            }
            else
            {
                input.Velocity = BodyVelocity;
                BodyVelocity = Motor.StepBody(input, jumpSpeed);
                if (!Motor.LastOutput.Displacement.IsZero) body.position += (Vector3)Motor.LastOutput.Displacement;
            }
            if (Motor.Advice != null) Debug.LogWarning(Motor.Advice, this);
            return Motor.LastOutput;
        }

        void OnDrawGizmosSelected()
        {
            if (Motor == null) return;
            StepInput input = Motor.LastInput;
            StepOutput output = Motor.LastOutput;
            Gizmos.color = Color.Lerp(Color.green, Color.red, output.Risk);
            Gizmos.DrawWireSphere(input.Center, (float)Motor.Guard.Settings["radius"]);
            Gizmos.color = Color.white;
            Gizmos.DrawRay(input.Center, output.WantedDirection);
            Gizmos.color = Color.cyan;
            Gizmos.DrawRay(input.Center, output.CorrectedDirection);
            Gizmos.color = Color.magenta;
            Gizmos.DrawRay(input.Center, output.Displacement);
        }

        // A full buffer may have lost the nearest collider, so each query then asks again with a larger one.
        static bool Grew<T>(ref T[] buffer, int count)
        {
            if (count < buffer.Length) return false;
            buffer = new T[2 * buffer.Length];
            return true;
        }

        const QueryTriggerInteraction NoTriggers = QueryTriggerInteraction.Ignore;

        Collider At(int entry) => wasCast ? hits[entry].collider : colliders[entry];

        int IColliderQueries.CastRay(Vec3 origin, Vec3 direction, float distance, uint mask)
        {
            wasCast = true;
            int count;
            do count = Physics.RaycastNonAlloc(origin, direction, hits, distance, unchecked((int)mask), NoTriggers);
            while (Grew(ref hits, count));
            return count;
        }

        int IColliderQueries.CastCapsule(Capsule capsule, Vec3 direction, float distance, uint mask)
        {
            wasCast = true;
            int count;
            do count = Physics.CapsuleCastNonAlloc(capsule.A, capsule.B, capsule.Radius, direction, hits, distance, unchecked((int)mask), NoTriggers);
            while (Grew(ref hits, count));
            return count;
        }

        int IColliderQueries.OverlapCapsule(Capsule capsule, uint mask)
        {
            wasCast = false;
            asked = capsule;
            probe.radius = capsule.Radius;
            probe.height = Vector3.Distance(capsule.A, capsule.B) + 2 * capsule.Radius;
            int count;
            do count = Physics.OverlapCapsuleNonAlloc(capsule.A, capsule.B, capsule.Radius, colliders, unchecked((int)mask), NoTriggers);
            while (Grew(ref colliders, count));
            return count;
        }

        bool IColliderQueries.Blocks(int entry)
        {
            Collider other = At(entry);
            return !other.transform.IsChildOf(transform) && !Physics.GetIgnoreLayerCollision(gameObject.layer, other.gameObject.layer)
                && !Physics.GetIgnoreCollision(own, other);
        }

        Hit IColliderQueries.HitOf(int entry) => new Hit { Point = hits[entry].point, Normal = hits[entry].normal, Distance = hits[entry].distance };

        bool IColliderQueries.PushOut(int entry, out Vec3 direction, out float depth)
        {
            Collider other = colliders[entry];
            bool overlaps = Physics.ComputePenetration(probe, (asked.A + asked.B) * 0.5f, Quaternion.identity,
                other, other.transform.position, other.transform.rotation, out Vector3 way, out depth);
            direction = way;
            return overlaps;
        }

        Obstacle IColliderQueries.Describe(int entry, Vec3 point, out ulong id)
        {
            Collider other = At(entry);
            Rigidbody moving = other.attachedRigidbody;
            id = unchecked((uint)other.GetHashCode());
            return new Obstacle
            {
                Velocity = moving != null ? moving.GetPointVelocity(point) : Vector3.zero,
                Layer = (uint)other.gameObject.layer,
                Loose = other is CharacterController || (moving != null && !moving.isKinematic),
            };
        }
    }
}
