// This file has not been run, or compiled against Unity. docs/unity.md says what has been.
using UnityEngine;
using UnityEngine.Events;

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

        [Header("Tuning")]
        [Tooltip("Use the five values below in place of the preset's.")]
        public bool tune;
        [Range(0, 1.5f), Tooltip("How far past the capsule's side an edge is still slipped past, in radii.")]
        public float edgeForgiveness = 0.95f;
        [Min(0), Tooltip("The most that the character is lifted above its last walkable ground, in metres.")]
        public float maxHopHeight = 0.6f;
        [Min(0), Tooltip("The longest teleport out of an overlap, in metres.")]
        public float maxDisplacement = 2.5f;
        [Min(0), Tooltip("How far a player is walked aside from a door or lift that does not touch yet, in radii.")]
        public float dodgeReach = 2;
        [Tooltip("Do not move the character clear of a crush. Only report it.")]
        public bool crushKills;

        [Header("Events, raised when the outcome begins")]
        public UnityEvent onTrapped = new UnityEvent();
        public UnityEvent onCrushed = new UnityEvent();

        /// <summary>
        /// Its guard has the settings, Suspend and Resize. Call its Reset after a teleport. It is made on first use, so
        /// that a script can set the fields after AddComponent, and again after a recompile in play has lost it.
        /// </summary>
        public Motor Motor
        {
            get
            {
                if (motor == null && !refused) SetUp();
                return motor;
            }
        }

        Motor motor;
        bool refused;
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

        void Start()
        {
            if (motor == null && !refused) SetUp();
        }

        void OnValidate()
        {
            if (motor != null) ApplyTuning(motor.Guard.Settings);
        }

        void SetUp()
        {
            bool isController = TryGetComponent(out controller);
            CapsuleCollider capsule = null;
            if (!isController && !(TryGetComponent(out body) && !body.isKinematic && TryGetComponent(out capsule) && capsule.direction == 1))
            {
                Debug.LogError("UnwedgeCharacter needs a CharacterController, or a dynamic Rigidbody with a CapsuleCollider along Y.", this);
                refused = true;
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
            ApplyTuning(settings);
            motor = new Motor(settings, new ColliderBackend(this)) { Unstuck = new Unstuck() };
            if (checkSetup && Debug.isDebugBuild) motor.SetupCheck = new SetupCheck();
            if (probe != null) return;

            // ComputePenetration takes a collider, but at any pose. So this one is a trigger, parked out of the way.
            var holder = new GameObject("Unwedge probe") { hideFlags = HideFlags.HideInHierarchy };
            DontDestroyOnLoad(holder);
            holder.transform.position = new Vector3(0, -10000, 0);
            probe = holder.AddComponent<CapsuleCollider>();
            probe.isTrigger = true;
        }

        void ApplyTuning(Settings settings)
        {
            if (!tune) return;
            settings["edge_forgiveness"] = edgeForgiveness;
            settings["max_hop_height"] = maxHopHeight;
            settings["max_displacement"] = maxDisplacement;
            settings["dodge_reach"] = dodgeReach;
            settings["on_crush"] = crushKills ? 1 : 0;
        }

        void OnDestroy()
        {
            if (probe != null) Destroy(probe.gameObject);
        }

        /// <summary>Call it once a frame for a controller, and from FixedUpdate for a Rigidbody. A jump speed of zero is no jump.</summary>
        public StepOutput Move(Vector3 desiredVelocity, float jumpSpeed = 0, float? distanceToGoal = null)
        {
            if (Motor == null) return new StepOutput { Outcome = Outcome.InvalidInput };
            Outcome before = motor.LastOutput.Outcome;
            var input = new StepInput { Center = Center, DesiredVelocity = desiredVelocity, DeltaTime = Time.deltaTime, DistanceToGoal = distanceToGoal };
            if (controller != null)
            {
                Vector3 motion = motor.StepController(input, jumpSpeed);
                if (motor.LastInput.Grounded && motion.y <= 0) motion.y -= 0.001f; // Keeps the controller's isGrounded true.
                Shift(motor.LastOutput.Displacement);
                CollisionFlags touched = controller.Move(motion);
                motor.ControllerMoved(Center, (touched & CollisionFlags.Above) != 0);
            }
            else
            {
                input.Velocity = BodyVelocity;
                BodyVelocity = motor.StepBody(input, jumpSpeed);
                Shift(motor.LastOutput.Displacement);
            }
            StepOutput output = motor.LastOutput;
            if (motor.Advice != null) Debug.LogWarning(motor.Advice, this);
            if (output.Outcome != before && output.Outcome == Outcome.Trapped) onTrapped.Invoke();
            if (output.Outcome != before && output.Outcome == Outcome.Crushed) onCrushed.Invoke();
            return output;
        }

        /// <summary>The unstuck command: teleports to an earlier place, if there is one. The events can call it.</summary>
        [ContextMenu("Unstick")]
        public void Unstick()
        {
            Vec3? place = motor?.Unstuck?.Request(motor.Guard.Settings, new ColliderBackend(this), Center);
            if (place == null) return;
            Shift(place.Value - (Vec3)Center);
            if (body != null) BodyVelocity = Vector3.zero;
            motor.Reset();
        }

        void Shift(Vec3 by)
        {
            if (by.IsZero) return;
            if (controller == null)
            {
                body.position += (Vector3)by;
                return;
            }
            transform.position += (Vector3)by;
            Physics.SyncTransforms(); // Or Move would start from the old place.
        }

        void OnDrawGizmosSelected()
        {
            if (motor == null) return;
            StepInput input = motor.LastInput;
            StepOutput output = motor.LastOutput;
            Gizmos.color = Color.Lerp(Color.green, Color.red, output.Risk);
            Gizmos.DrawWireSphere(input.Center, (float)motor.Guard.Settings["radius"]);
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
            Vector3 position = other.transform.position;
            Quaternion rotation = other.transform.rotation;
            Rigidbody moving = other.attachedRigidbody;
            if (moving != null) // The transform of an interpolated body lags behind it.
            {
                Quaternion catchUp = moving.rotation * Quaternion.Inverse(moving.transform.rotation);
                position = moving.position + catchUp * (position - moving.transform.position);
                rotation = catchUp * rotation;
            }
            bool overlaps = Physics.ComputePenetration(probe, (asked.A + asked.B) * 0.5f, Quaternion.identity,
                other, position, rotation, out Vector3 way, out depth);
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
