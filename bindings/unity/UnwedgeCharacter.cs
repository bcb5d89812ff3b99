// This file has not been run, or compiled against Unity. docs/unity.md says what has been.
using UnityEngine;
using UnityEngine.Events;

namespace Unwedge
{
    /// <summary>Moves an upright CharacterController, or a Rigidbody with a CapsuleCollider, and keeps it from getting wedged.</summary>
    [DisallowMultipleComponent]
    public sealed class UnwedgeCharacter : MonoBehaviour, IColliderQueries, IMeshColliders
    {
        public Preset preset = Preset.Player;
        public LayerMask obstacleLayers = Physics.AllLayers;
        [Tooltip("A camera or a mesh under the character, which then glides over steps.")]
        public Transform smoothed;
        [Tooltip("Tick it if your script makes a CharacterController push Rigidbodies. Otherwise it steps onto low ones and slips past high ones.")]
        public bool controllerPushesProps;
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
        /// that a script can set the fields after AddComponent, and again after a recompile in play has lost it. It is
        /// null where the native library is missing.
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
        float smoothingOffset; // That `smoothed` has been given, in metres.
        float unhelpedRise;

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
            if (!isController) body.freezeRotation = true;
            if (!Library.IsAvailable)
            {
                Debug.LogError("unwedge has no native library for this platform, so the character moves without help.", this);
                refused = true;
                return;
            }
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
            // Resizing a static collider would make PhysX drop every controller's cache of triangles.
            holder.AddComponent<Rigidbody>().isKinematic = true;
        }

        void ApplyTuning(Settings settings)
        {
            settings["pushes_props"] = controller == null || controllerPushesProps ? 1 : 0;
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
            if (Motor == null) return MoveWithoutHelp(desiredVelocity, jumpSpeed);
            var input = new StepInput { Center = Center, DesiredVelocity = desiredVelocity, DeltaTime = Time.deltaTime, DistanceToGoal = distanceToGoal };
            if (controller != null)
            {
                Vector3 motion = motor.StepController(input, jumpSpeed);
                if (motor.LastInput.Grounded && motion.y <= 0) motion.y -= 0.001f; // Keeps the controller's isGrounded true.
                Shift(motor.LastOutput.Displacement);
                controller.Move(motion);
                motor.ControllerMoved(Center);
            }
            else
            {
                motor.ControllerMoved(Center); // The physics step has made the last move by now.
                input.Velocity = BodyVelocity;
                BodyVelocity = motor.StepBody(input, jumpSpeed);
                Shift(motor.LastOutput.Displacement);
            }
            StepOutput output = motor.LastOutput;
            if (Time.deltaTime > 0) Smooth((smoothingOffset - motor.SteppedHeight) * Mathf.Exp(-Time.deltaTime / SmoothingTime));
            if (motor.Advice != null) Debug.LogWarning(motor.Advice, this);
            if (motor.NewOutcome == Outcome.Trapped) onTrapped.Invoke();
            if (motor.NewOutcome == Outcome.Crushed) onCrushed.Invoke();
            return output;
        }

        StepOutput MoveWithoutHelp(Vector3 walk, float jumpSpeed)
        {
            if (controller != null)
            {
                if (controller.isGrounded) unhelpedRise = jumpSpeed;
                unhelpedRise += Physics.gravity.y * Time.deltaTime;
                controller.Move(new Vector3(walk.x, unhelpedRise, walk.z) * Time.deltaTime);
            }
            else if (own != null)
            {
                bool jumps = jumpSpeed > 0 && BodyVelocity.y < 1 && body.SweepTest(Vector3.down, out _, 0.05f, NoTriggers);
                BodyVelocity = new Vector3(walk.x, jumps ? jumpSpeed : BodyVelocity.y, walk.z);
            }
            return new StepOutput { Outcome = Outcome.InvalidInput };
        }

        const float SmoothingTime = 0.1f; // Seconds.

        void Smooth(float offset)
        {
            if (smoothed == null || Mathf.Abs(offset) < 0.001f) offset = 0;
            if (smoothed != null && offset != smoothingOffset) smoothed.position += Vector3.up * (offset - smoothingOffset);
            smoothingOffset = offset;
        }

        /// <summary>
        /// Crouches or stands up: gives the collider this height, in its own units, with the feet where they are. Returns
        /// false, and changes nothing, if there is no room.
        /// </summary>
        public bool SetHeight(float height)
        {
            if (Motor == null && own == null) return false;
            var capsule = own as CapsuleCollider;
            if (motor != null)
            {
                float radius = (float)motor.Guard.Settings["radius"];
                if (motor.Resize(Center, radius, Mathf.Max(height * Mathf.Abs(transform.lossyScale.y), 2 * radius)) == null) return false;
            }
            float least = 2 * (controller != null ? controller.radius : capsule.radius);
            float before = Mathf.Max(controller != null ? controller.height : capsule.height, least);
            Vector3 lift = Vector3.up * ((Mathf.Max(height, least) - before) / 2);
            if (controller != null)
            {
                controller.height = height;
                controller.center += lift;
            }
            else
            {
                capsule.height = height;
                capsule.center += lift;
            }
            return true;
        }

        /// <summary>The unstuck command: teleports to an earlier place, if there is one. The events can call it.</summary>
        [ContextMenu("Unstick")]
        public void Unstick()
        {
            Vec3? place = motor?.Unstuck?.Request(motor.Guard.Settings, new ColliderBackend(this), Center);
            if (place == null) return;
            Shift(place.Value - (Vec3)Center);
            if (body != null) BodyVelocity = Vector3.zero;
            Smooth(0);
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

        // TerrainCollider is in a module that a game may leave out, so it is told by what it is not.
        bool IMeshColliders.IsMesh(int entry)
        {
            Collider other = colliders[entry];
            if (other is MeshCollider mesh) return !mesh.convex;
            return !(other is BoxCollider || other is SphereCollider || other is CapsuleCollider || other is CharacterController);
        }

        Hit IColliderQueries.HitOf(int entry) => new Hit { Point = hits[entry].point, Normal = hits[entry].normal, Distance = hits[entry].distance };

        bool IColliderQueries.PushOut(int entry, out Vec3 direction, out float depth)
        {
            float height = Vector3.Distance(asked.A, asked.B) + 2 * asked.Radius;
            if (probe.radius != asked.Radius) probe.radius = asked.Radius;
            if (Mathf.Abs(probe.height - height) > 1e-4f) probe.height = height;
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
