// examples/recipes/game_loop.hpp and ground.hpp in C#. They give the reasons, and a test holds this file to their bits.
using System;

namespace Unwedge
{
    /// <summary>
    /// Walking, falling and jumping round a guard, for a world with Y up. It says how to move a character controller
    /// or a rigid body, and the game does so. A game with movement of its own needs only the guard.
    /// </summary>
    public sealed class Motor
    {
        const float Touching = 0.04f, Rounding = 0.002f; // Metres.
        const float Upright = 0.05f; // The most that a wall's normal rises.
        const float SpareSpeed = 0.5f, TerminalSpeed = 55; // Metres a second.

        struct Ground
        {
            public bool Walkable;
            public Vec3 Normal, Velocity;
            public float Gap;
        }

        public readonly Guard Guard;
        readonly IBackend backend;
        readonly Contact[] contacts = new Contact[16];
        float rise;
        bool staysDown;
        Vec3 start, realVelocity;

        /// <summary>Set it during development, to hear of mistakes through Advice.</summary>
        public SetupCheck SetupCheck;
        /// <summary>Set it to have the motor remember places for an unstuck command.</summary>
        public Unstuck Unstuck;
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
            staysDown = false;
            realVelocity = new Vec3();
        }

        /// <summary>
        /// Returns a controller's move. Apply LastOutput.Displacement first, and call ControllerMoved afterwards.
        /// The motor fills in the input's real velocity and its ground. A jump speed of zero is no jump.
        /// </summary>
        public Vec3 StepController(StepInput input, float jumpSpeed)
        {
            Ground ground = rise > 0 ? new Ground() : FindGround(input.Center, staysDown ? Setting("step_height") : 0);
            input.Velocity = realVelocity;
            StepOutput output = Step(input, ground, jumpSpeed);
            start = input.Center + output.Displacement;
            float dt = input.DeltaTime;
            if (!(dt > 0)) return new Vec3();

            bool stands = ground.Walkable || output.Supported;
            rise = (stands ? Math.Max(rise, 0) : rise) + output.Impulse.Y;
            if (stands && jumpSpeed > 0) rise = Math.Max(ground.Velocity.Y, 0) + jumpSpeed;
            if (!stands || rise > 0) rise = Math.Max(rise - Setting("world.gravity") * dt, -TerminalSpeed * Metre);
            return MoveOver(ground, output.Velocity, dt);
        }

        public void ControllerMoved(Vec3 center, bool hitCeiling)
        {
            if (!(LastInput.DeltaTime > 0)) return;
            realVelocity = (center - start) * (1 / LastInput.DeltaTime);
            float spare = SpareSpeed * Metre;
            staysDown = LastInput.Grounded && rise <= 0 && realVelocity.Y <= spare;
            rise = Math.Max(rise, Math.Min(realVelocity.Y, 0) - spare);
            rise = Math.Min(rise, hitCeiling ? 0 : Math.Max(realVelocity.Y, 0) + spare);
        }

        /// <summary>
        /// Returns a rigid body's new velocity, to which the engine adds gravity. Apply LastOutput.Displacement too.
        /// The input's velocity is the body's after the last solve. The motor fills in the ground.
        /// </summary>
        public Vec3 StepBody(StepInput input, float jumpSpeed)
        {
            Ground ground = FindGround(input.Center, 0);
            StepOutput output = Step(input, ground, jumpSpeed);
            Vec3 velocity = output.Velocity + ground.Velocity;
            bool jumps = jumpSpeed > 0 && (ground.Walkable || output.Supported);
            velocity.Y = jumps ? ground.Velocity.Y + jumpSpeed : input.Velocity.Y + output.Impulse.Y;
            return velocity;
        }

        float Setting(string name) => (float)Guard.Settings[name];
        float Metre => Setting("world.units_per_metre");

        StepOutput Step(StepInput input, Ground ground, float jumpSpeed)
        {
            input.Jump = jumpSpeed > 0;
            input.Grounded = ground.Walkable;
            input.GroundVelocity = ground.Velocity;
            LastInput = input;
            LastOutput = Guard.Step(backend, input);
            Advice = SetupCheck?.Watch(Guard.Settings, backend, input, LastOutput);
            Unstuck?.Watch(Guard.Settings, backend, input, LastOutput);
            return LastOutput;
        }

        Vec3 MoveOver(Ground ground, Vec3 walk, float dt)
        {
            Vec3 move = (walk + ground.Velocity) * dt;
            move.Y = rise * dt;
            var downhill = new Vec3(ground.Normal.X, 0, ground.Normal.Z);
            if (ground.Walkable && rise <= 0)
                move.Y = -ground.Gap - Math.Max(Vec3.Dot(walk, downhill), 0) / ground.Normal.Y * dt;
            else if (ground.Normal.Y > 0 && -move.Y > ground.Gap)
                move += downhill * ((-move.Y - ground.Gap) * ground.Normal.Y / Vec3.Dot(downhill, downhill));
            return move;
        }

        Ground FindGround(Vec3 center, float drop)
        {
            float radius = Setting("radius"), padded = radius + Setting("padding"), touching = Touching * Metre;
            float leastRise = (float)Math.Cos(Setting("max_slope"));
            uint mask = (uint)Guard.Settings["obstacle_layers"];
            var half = new Vec3(0, Math.Max(Setting("height") / 2 - radius, 0), 0);
            var down = new Vec3(0, -1, 0);

            float slim = 0.95f * radius, inset = padded - slim;
            var ground = new Ground();
            bool met = backend.CastCapsule(new Capsule(center - half, center + half, slim), down, 4 * (inset + touching) + drop, mask, out Hit hit);
            if (met && hit.Normal.Y > 0)
            {
                float gap = hit.Distance - inset / hit.Normal.Y;
                if (gap < Rounding * Metre) gap = 0;
                if (gap <= Math.Max(touching / hit.Normal.Y, drop))
                    ground = new Ground { Walkable = hit.Normal.Y >= leastRise, Normal = hit.Normal, Velocity = hit.Obstacle.Velocity, Gap = gap };
            }
            if (ground.Walkable && ground.Gap == 0) return ground;

            int count = backend.OverlapCapsule(new Capsule(center - half, center + half, padded + touching), mask, contacts, contacts.Length);
            for (int i = 0; i < count; ++i)
            {
                Contact contact = contacts[i];
                if (contact.Normal.Y >= leastRise)
                {
                    bool blended = met && hit.Normal.Y < leastRise && hit.Body == contact.Body;
                    if (!ground.Walkable && !blended) return new Ground { Walkable = true, Normal = contact.Normal, Velocity = contact.Obstacle.Velocity };
                }
                else if (contact.Normal.Y > Upright)
                {
                    if (ground.Walkable) ground.Gap = 0;
                    if (ground.Normal.Y == 0) ground.Normal = contact.Normal;
                }
            }
            if (ground.Walkable || ground.Normal.Y == 0) return ground;

            if (backend.CastRay(center, down, half.Y + padded + Setting("step_height"), mask, out hit) && hit.Normal.Y >= leastRise)
                return new Ground { Walkable = true, Normal = hit.Normal, Velocity = hit.Obstacle.Velocity, Gap = ground.Gap };
            return new Ground { Normal = ground.Normal, Gap = ground.Gap };
        }
    }
}
