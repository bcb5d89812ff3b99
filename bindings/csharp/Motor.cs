using System;

namespace Unwedge
{
    /// <summary>
    /// Ground, gravity, jumps, platforms and steps round a guard: unwedge::Motor for C#. It says how to move a character
    /// controller or a rigid body, and the game does so.
    /// </summary>
    public sealed unsafe class Motor
    {
        public readonly Guard Guard;
        readonly IBackend backend;
        Native.Memory memory = Native.Memory.Fresh;
        Outcome outcome;
        bool refusalWasNamed;

        /// <summary>How fast the walk changes, in world units a second squared. Zero means at once.</summary>
        public float Acceleration, AirAcceleration;
        /// <summary>A horizontal velocity that is added on every step.</summary>
        public Vec3 Wind;
        /// <summary>A change of velocity, such as from a blow. The next step takes it, and clears it.</summary>
        public Vec3 KnockBack;
        /// <summary>Set it during development, to hear of mistakes through Advice.</summary>
        public SetupCheck SetupCheck;
        /// <summary>Set it to have the motor remember places for an unstuck command.</summary>
        public Unstuck Unstuck;
        /// <summary>What the setup check found in the last step, or why steps have begun to be refused; or null.</summary>
        public string Advice { get; private set; }
        /// <summary>The outcome that began with the last step, or Ok. A pause neither ends one nor begins it again.</summary>
        public Outcome NewOutcome { get; private set; }
        public Move LastMove { get; private set; }
        public StepInput LastInput { get; private set; }
        public StepOutput LastOutput => LastMove.Output;
        /// <summary>How far the controller went up a step, or down one if negative. ControllerMoved sets it.</summary>
        public float SteppedHeight { get; private set; }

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
            memory = Native.Memory.Fresh;
            outcome = Outcome.Ok;
        }

        /// <summary>Returns a controller's move. Apply LastOutput.Displacement first. A jump speed of zero is no jump.</summary>
        public Vec3 StepController(StepInput input, float jumpSpeed) => Step(new MoveInput { Step = input, JumpSpeed = jumpSpeed }).Motion;

        /// <summary>Sets SteppedHeight, given the centre after the move. The motor notices a ceiling by itself.</summary>
        public void ControllerMoved(Vec3 center, bool hitCeiling = false)
        {
            float height;
            fixed (Native.Settings* settings = &Guard.Settings.Raw)
            fixed (Native.Memory* motor = &memory)
                Native.Check(Native.unwedge_motor_stepped_height(settings, motor, &center, &height));
            SteppedHeight = height;
        }

        /// <summary>
        /// Returns a rigid body's new velocity, to which the engine adds gravity. Apply LastOutput.Displacement too.
        /// The input's velocity is the body's after the last solve.
        /// </summary>
        public Vec3 StepBody(StepInput input, float jumpSpeed) =>
            Step(new MoveInput { Step = input, Drive = Drive.RigidBody, JumpSpeed = jumpSpeed, BodyVelocity = input.Velocity }).Velocity;

        /// <summary>It sets the setting "body" to match the drive. Bad numbers and exceptions are as in Guard.Step.</summary>
        public Move Step(MoveInput input)
        {
            Guard.Settings["body"] = input.Drive == Drive.RigidBody ? 1 : 0;
            var move = new Move { Size = (uint)sizeof(Move) };
            Native.Backend table = Callbacks.Table;
            Result result;
            fixed (Native.Settings* settings = &Guard.Settings.Raw)
            fixed (Native.Memory* state = &Guard.State, motor = &memory)
            fixed (Contact* contacts = Native.Input.ContactsOf(ref input.Step))
            {
                var raw = new Native.MoveInput(ref input, this, contacts);
                Callbacks.Begin(backend);
                try { result = Native.unwedge_motor_step(settings, state, motor, &table, &raw, &move); }
                finally { Callbacks.End(); }
            }
            if (result != Result.Value) Native.Check(result);
            LastMove = move;
            LastInput = move.Input.Over(input.Step);
            if (result == Result.Ok) NoteStep();
            else NoteRefusal(isPause: input.Step.DeltaTime == 0);
            return move;
        }

        void NoteStep()
        {
            KnockBack = new Vec3();
            refusalWasNamed = false;
            NewOutcome = LastOutput.Outcome != outcome ? LastOutput.Outcome : Outcome.Ok;
            outcome = LastOutput.Outcome;
            Advice = SetupCheck?.Watch(Guard.Settings, backend, LastInput, LastOutput);
            Unstuck?.Watch(Guard.Settings, backend, LastInput, LastOutput);
        }

        void NoteRefusal(bool isPause)
        {
            NewOutcome = Outcome.Ok;
            Advice = isPause || refusalWasNamed ? null : "unwedge gives no help: " + Library.LastError;
            refusalWasNamed |= !isPause;
        }

        /// <summary>
        /// For crouching and standing up. Returns the centre that keeps the feet where they are, or null, with nothing
        /// changed, if the new capsule has no room.
        /// </summary>
        public Vec3? Resize(Vec3 center, float radius, float height)
        {
            Native.Backend table = Callbacks.Table;
            uint fits;
            Result result;
            Callbacks.Begin(backend);
            try
            {
                fixed (Native.Settings* settings = &Guard.Settings.Raw)
                fixed (Native.Memory* state = &Guard.State)
                    result = Native.unwedge_motor_resize(settings, state, &table, radius, height, &center, &fits);
            }
            finally { Callbacks.End(); }
            Native.Check(result);
            return fits != 0 ? center : (Vec3?)null;
        }
    }
}
