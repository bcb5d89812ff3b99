using System;
using System.IO;
using Unwedge;

/// <summary>Repeats what record_run.cpp wrote down. Each query and each answer must have the bits that it had in C++.</summary>
sealed class Replay : IColliderQueries
{
    enum Tag : uint { End, Start, Step, Ray, Sweep, Overlap, Block, Hit, Push, Description, Answer, Motor }

    readonly byte[] tape;
    int next;

    public int Steps { get; private set; }
    public int MotorSteps { get; private set; }
    public StepFlags Seen { get; private set; }

    public Replay(byte[] tape) { this.tape = tape; }

    public void Run()
    {
        var backend = new ColliderBackend(this);
        Guard guard = null;
        for (Tag tag; (tag = (Tag)Word()) != Tag.End;)
        {
            if (tag == Tag.Motor) RunMotor(backend);
            if (tag == Tag.Step) Step(guard, backend);
            if (tag != Tag.Start) continue;
            bool agent = Word() != 0;
            guard = new Guard(new Settings(agent ? Preset.Agent : Preset.Player, 0.5f, 2));
            guard.Settings["body"] = agent ? 0 : 1;
            guard.Settings["skin"] = 0.03f;
            guard.Settings["obstacle_layers"] = 0x8000FFFF;
        }
    }

    void RunMotor(IBackend backend)
    {
        bool rigid = Word() != 0;
        var motor = new Motor(new Settings(Preset.Player, 0.5f, 2), backend) { Acceleration = 30, AirAcceleration = 10 };
        motor.Guard.Settings["padding"] = 0.08f;
        for (uint left = Word(); left > 0; --left, ++MotorSteps)
        {
            var input = new StepInput { Center = Vector(), Velocity = Vector(), DesiredVelocity = Vector(), DeltaTime = 1f / 60 };
            float jumpSpeed = Number();
            motor.KnockBack += Vector();
            motor.Wind = Vector();
            Same(rigid ? motor.StepBody(input, jumpSpeed) : motor.StepController(input, jumpSpeed));
            Move move = motor.LastMove;
            Same(move.Start).Same(move.Walk).Same(move.Grounded).Same(move.Jumped).Same(move.Rescued).Same(move.Ground.Normal)
                .Same(move.GroundQueries).Same((uint)motor.LastOutput.Flags).Same(motor.LastInput.Velocity);
            motor.ControllerMoved(Vector(), false);
            Same(motor.SteppedHeight);
        }
    }

    void Step(Guard guard, IBackend backend)
    {
        var input = new StepInput
        {
            Center = Vector(), DesiredVelocity = Vector(), Velocity = Vector(), GroundVelocity = Vector(),
            Grounded = Word() != 0, Jump = Word() != 0, DeltaTime = Number(),
        };
        bool hasGoal = Word() != 0;
        float toGoal = Number();
        if (hasGoal) input.DistanceToGoal = toGoal;
        input.Mode = (Mode)Word();
        input.DetailLevel = (DetailLevel)Word();
        input.Stagger = Word();

        StepOutput output = guard.Step(backend, input);
        Same(Tag.Answer).Same(output.Velocity).Same(output.Impulse).Same(output.Displacement).Same(output.Supported ? 1u : 0u)
            .Same((uint)output.Outcome).Same((uint)output.Flags).Same(output.WantedDirection).Same(output.CorrectedDirection)
            .Same(output.CorrectionAngle).Same(output.Risk).Same(output.Queries);
        ++Steps;
        Seen |= output.Flags;
    }

    public int CastRay(Vec3 origin, Vec3 direction, float distance, uint mask) =>
        (int)Same(Tag.Ray).Same(origin).Same(direction).Same(distance).Same(mask).Word();

    public int CastCapsule(Capsule capsule, Vec3 direction, float distance, uint mask) =>
        (int)Same(Tag.Sweep).Same(capsule).Same(direction).Same(distance).Same(mask).Word();

    public int OverlapCapsule(Capsule capsule, uint mask) => (int)Same(Tag.Overlap).Same(capsule).Same(mask).Word();

    public bool Blocks(int entry) => Same(Tag.Block).Same((uint)entry).Word() != 0;

    public Hit HitOf(int entry)
    {
        Same(Tag.Hit).Same((uint)entry);
        return new Hit { Point = Vector(), Normal = Vector(), Distance = Number() };
    }

    public bool PushOut(int entry, out Vec3 direction, out float depth)
    {
        direction = Same(Tag.Push).Same((uint)entry).Vector();
        depth = Number();
        return true;
    }

    public Obstacle Describe(int entry, Vec3 point, out ulong body)
    {
        Same(Tag.Description).Same((uint)entry).Same(point);
        var obstacle = new Obstacle { Velocity = Vector(), Layer = Word(), Loose = Word() != 0 };
        body = Word();
        return obstacle;
    }

    uint Word() => BitConverter.ToUInt32(tape, (next += 4) - 4);
    float Number() => BitConverter.ToSingle(tape, (next += 4) - 4);
    Vec3 Vector() => new Vec3(Number(), Number(), Number());

    Replay Same(uint word)
    {
        uint recorded = Word();
        if (word != recorded) throw new InvalidDataException($"motor step {MotorSteps}, step {Steps}, byte {next - 4}: C# has {word:X8}, C++ had {recorded:X8}");
        return this;
    }

    Replay Same(bool yes) => Same(yes ? 1u : 0u);
    Replay Same(Tag tag) => Same((uint)tag);
    unsafe Replay Same(float number) => Same(*(uint*)&number);
    Replay Same(Vec3 v) => Same(v.X).Same(v.Y).Same(v.Z);
    Replay Same(Capsule capsule) => Same(capsule.A).Same(capsule.B).Same(capsule.Radius);
}
