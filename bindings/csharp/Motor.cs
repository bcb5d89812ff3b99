using System;

namespace Unwedge
{
    /// <summary>
    /// Walking, falling and jumping round a guard, for a world with Y up. It says how to move a character controller
    /// or a rigid body, and the game does so. A game with movement of its own needs only the guard.
    /// </summary>
    public sealed class Motor
    {
        const float GroundReach = 0.04f; // Metres beyond the padding.
        const float PressingSpeed = 2; // Metres a second. Without it, a controller that walks downhill leaves the ground.
        const float TerminalSpeed = 55; // Metres a second.

        public readonly Guard Guard;
        readonly IBackend backend;
        readonly Contact[] contacts = new Contact[16];
        float rise;
        Vec3 start, realVelocity;

        /// <summary>Set it during development, to hear of mistakes through Advice.</summary>
        public SetupCheck SetupCheck;
        /// <summary>What the setup check found in the last step, or null.</summary>
        public string Advice { get; private set; }
        public StepInput LastInput { get; private set; }
        public StepOutput LastOutput { get; private set; }

        public Motor(Settings settings, IBackend backend)
        {
            if (backend == null) throw new ArgumentNullException(nameof(backend));
            Guard = new Guard(settings);
            this.backend = backend;
        }

        /// <summary>After a teleport or a respawn.</summary>
        public void Reset()
        {
            Guard.Reset();
            rise = 0;
            realVelocity = new Vec3();
        }

        /// <summary>
        /// Returns a controller's move. Apply LastOutput.Displacement first, and call ControllerMoved afterwards.
        /// The motor fills in the input's real velocity and its ground. A jump speed of zero is no jump.
        /// </summary>
        public Vec3 StepController(StepInput input, float jumpSpeed)
        {
            input.Velocity = realVelocity;
            StepOutput output = Step(ref input, jumpSpeed, rise <= 0);
            start = input.Center + output.Displacement;
            float dt = input.DeltaTime;
            if (!(dt > 0)) return new Vec3();

            float metre = (float)Guard.Settings["world.units_per_metre"];
            bool standing = input.Grounded || output.Supported;
            if (standing) rise = Math.Max(rise, 0);
            rise += output.Impulse.Y;
            if (standing && jumpSpeed > 0) rise = Math.Max(input.GroundVelocity.Y, 0) + jumpSpeed;
            rise = Math.Max(rise - (float)Guard.Settings["world.gravity"] * dt, -TerminalSpeed * metre);
            Vec3 velocity = output.Velocity + input.GroundVelocity;
            velocity.Y = input.Grounded && rise <= 0 ? Math.Min(input.GroundVelocity.Y, 0) - PressingSpeed * metre : rise;
            return velocity * dt;
        }

        public void ControllerMoved(Vec3 center, bool hitCeiling)
        {
            if (LastInput.DeltaTime > 0) realVelocity = (center - start) * (1 / LastInput.DeltaTime);
            if (hitCeiling) rise = Math.Min(rise, 0);
        }

        /// <summary>
        /// Returns a rigid body's new velocity, to which the engine adds gravity. Apply LastOutput.Displacement too.
        /// The input's velocity is the body's after the last solve. The motor fills in the ground.
        /// </summary>
        public Vec3 StepBody(StepInput input, float jumpSpeed)
        {
            StepOutput output = Step(ref input, jumpSpeed, true);
            Vec3 velocity = output.Velocity + input.GroundVelocity;
            velocity.Y = input.Velocity.Y + output.Impulse.Y;
            if ((input.Grounded || output.Supported) && jumpSpeed > 0) velocity.Y = input.GroundVelocity.Y + jumpSpeed;
            return velocity;
        }

        StepOutput Step(ref StepInput input, float jumpSpeed, bool mayStand)
        {
            input.Jump = jumpSpeed > 0;
            input.GroundVelocity = new Vec3();
            input.Grounded = mayStand && FindGround(input.Center, ref input.GroundVelocity);
            LastInput = input;
            LastOutput = Guard.Step(backend, input);
            Advice = SetupCheck?.Watch(Guard.Settings, backend, input, LastOutput);
            return LastOutput;
        }

        /// <summary>A controller's own flag is set on any slope, however steep, so the motor looks for itself.</summary>
        bool FindGround(Vec3 center, ref Vec3 velocity)
        {
            Settings settings = Guard.Settings;
            float radius = (float)settings["radius"];
            float reach = (float)settings["padding"] + GroundReach * (float)settings["world.units_per_metre"];
            float leastRise = (float)Math.Cos(settings["max_slope"]);
            uint mask = (uint)settings["obstacle_layers"];
            var half = new Vec3(0, Math.Max((float)settings["height"] / 2 - radius, 0), 0);

            // One push-out for a whole mesh blends its faces, and makes a floor of a steep V. So a slim sweep goes first.
            float slim = 0.95f * radius;
            float gap = radius + reach - slim;
            Hit hit;
            bool met = backend.CastCapsule(new Capsule(center - half, center + half, slim), new Vec3(0, -1, 0), 4 * gap, mask, out hit);
            bool steep = met && hit.Normal.Y < leastRise;
            if (met && !steep && hit.Distance * hit.Normal.Y <= gap)
            {
                velocity = hit.Obstacle.Velocity;
                return true;
            }

            // The sweep misses ground that the character has sunk into, or touches only at its rim.
            int count = backend.OverlapCapsule(new Capsule(center - half, center + half, radius + reach), mask, contacts, contacts.Length);
            for (int i = 0; i < count; ++i)
            {
                if (contacts[i].Normal.Y < leastRise || (steep && contacts[i].Body == hit.Body)) continue;
                velocity = contacts[i].Obstacle.Velocity;
                return true;
            }
            return false;
        }
    }
}
