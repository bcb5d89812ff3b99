using System;
using Unwedge;
using static Runner;

static class MotorTests
{
    const float Dt = 1f / 60;

    static Motor MotorOn(Planes planes) => new Motor(new Settings(Preset.Player, 0.5f, 2), new ColliderBackend(planes));

    static Vec3 Walk(Motor motor, Planes planes, Vec3 center, int frames, float jumpSpeed = 0)
    {
        for (int frame = 0; frame < frames; ++frame)
        {
            Vec3 motion = motor.StepController(new StepInput { Center = center, DesiredVelocity = new Vec3(3, 0, 0), DeltaTime = Dt }, jumpSpeed);
            center = planes.Move(center + motor.LastOutput.Displacement, motion);
            motor.ControllerMoved(center, false);
            Check(motor.Advice == null, "no advice on a right set-up");
        }
        return center;
    }

    public static void ABackendInCSharpFreesAWedgedCharacter()
    {
        Planes corner = Planes.Corner();
        var wedged = new Vec3(1.2f, 1, 0);
        Motor bare = MotorOn(corner);
        bare.Guard.Suspend(float.PositiveInfinity);
        Check(Walk(bare, corner, wedged, 120).X == wedged.X, "stuck without the guard");
        Check(Walk(MotorOn(corner), corner, wedged, 120).X > 4, "free with it");
    }

    public static void AMergedContactIsSplitIntoFacesIfItSaysSo()
    {
        foreach (bool admits in new[] { false, true })
        {
            var groove = new Planes(new Vec3(0.8f, 0.6f, 0), new Vec3(-0.8f, 0.6f, 0)) { Merged = true, AdmitsMerging = admits };
            Motor motor = MotorOn(groove);
            for (int frame = 0; frame < 10; ++frame)
                motor.StepController(new StepInput { Center = new Vec3(0, 1.335f, 0), DeltaTime = Dt }, 0);
            Check(motor.LastOutput.Supported == admits, "the two banks hold it up");
        }
    }

    public static void APauseBeginsNoOutcomeAndABadSettingIsNamedOnce()
    {
        Motor motor = MotorOn(new Planes(new Vec3(1, 0, 0), new Vec3(-1, 0, 0)));
        int began = 0;
        for (int frame = 0; frame < 200; ++frame)
        {
            motor.StepController(new StepInput { DeltaTime = frame % 50 == 49 ? 0 : Dt }, 0);
            if (motor.NewOutcome == Outcome.Trapped) ++began;
            Check(motor.Advice == null, "no word of a pause");
        }
        Check(began == 1, $"trapped once, not {began} times");

        motor.Acceleration = -1;
        motor.StepController(new StepInput { DeltaTime = Dt }, 0);
        Check(motor.Advice.Contains("acceleration") && Library.IsAvailable, "the cause");
        motor.StepController(new StepInput { DeltaTime = Dt }, 0);
        Check(motor.Advice == null, "no second word");
    }

    public static void StepsMakeNoGarbage()
    {
        Planes corner = Planes.Corner();
        Motor motor = MotorOn(corner);
        motor.SetupCheck = new SetupCheck();
        motor.Unstuck = new Unstuck();
        long made = 0;
        for (int run = 0; run < 2; ++run) // The first compiles the code.
        {
            long before = GC.GetAllocatedBytesForCurrentThread();
            motor.Reset();
            Walk(motor, corner, new Vec3(1.2f, 1, 0), 300, 4);
            motor.StepBody(new StepInput(), 0);
            made = GC.GetAllocatedBytesForCurrentThread() - before;
        }
        Check(made == 0, $"no garbage, not {made} bytes");

        long start = GC.GetAllocatedBytesForCurrentThread();
        GC.KeepAlive(new byte[1]);
        Check(GC.GetAllocatedBytesForCurrentThread() > start, "a counter that sees one small array");
    }

    public static void TheUnstuckCommandGoesBackToAPlaceThatIsAllowed()
    {
        Planes floor = Planes.Floor();
        Motor motor = MotorOn(floor);
        Unstuck unstuck = motor.Unstuck = new Unstuck();
        Vec3 end = Walk(motor, floor, new Vec3(0, 1, 0), 200);
        Func<Vec3?> ask = () => unstuck.Request(motor.Guard.Settings, new ColliderBackend(floor), end);

        unstuck.CanStand = center => { throw new FormatException("no map"); };
        Throws<FormatException>("no map", () => ask());
        unstuck.CanStand = center => center.X < 5;
        Vec3? place = ask();
        Check(place?.X > 3 && place?.X < 5 && place?.Y == 1, $"the latest place that is allowed, not {place}");
        unstuck.Clear();
        Check(ask() == null, "no place after Clear");
    }

    public static void AControllerJumpsFromTheGroundOnlyAndLands()
    {
        Planes floor = Planes.Floor();
        Motor motor = MotorOn(floor);
        Vec3 top = Walk(motor, floor, new Vec3(0, 1, 0), 24, 4);
        Check(Math.Abs(top.Y - 1.8f) < 0.05f && !motor.LastInput.Grounded, $"the top of one jump, not {top}");
        Check(Walk(motor, floor, top, 30).Y == 1 && motor.LastInput.Grounded, "a landing");
        Check(Math.Abs(motor.LastInput.Velocity.X - 3) < 0.01f, "a measured velocity");
    }

    public static void ACharacterStandsUpOnlyWhereItHasRoom()
    {
        Motor motor = MotorOn(Planes.Corner());
        var center = new Vec3(2, 1, 0);
        Check(motor.Resize(center, 0.9f, 2) == null && motor.Guard.Settings["radius"] == 0.5, "no room for a wider one");
        Vec3? crouched = motor.Resize(center, 0.5f, 1.5f);
        Check(crouched?.Y == 0.75f && motor.Guard.Settings["height"] == 1.5, $"the feet on the floor, not {crouched}");
    }

    public static void AGameMayBringItsOwnVelocityAndGround()
    {
        var step = new StepInput { Center = new Vec3(0, 9, 0), DesiredVelocity = new Vec3(3, 0, 0), DeltaTime = Dt };
        var input = new MoveInput { Step = step, Drive = Drive.Velocity, OwnVelocity = new Vec3(1, -2, 0) };
        Check(MotorOn(Planes.Floor()).Step(input).Velocity.Equals(new Vec3(1, -2, 0)), "its own fall");
        input.Ground = new Ground { Walkable = true, Velocity = new Vec3(0, 0, 2) };
        Check(MotorOn(Planes.Floor()).Step(input).Velocity.Equals(new Vec3(1, 0, 2)), "a ride on its own platform");
    }

    public static void OnePushOutForAMeshDoesNotMisleadTheGroundCheck()
    {
        Motor inGroove = MotorOn(new Planes(new Vec3(0.8f, 0.6f, 0), new Vec3(-0.8f, 0.6f, 0)) { Merged = true });
        inGroove.StepBody(new StepInput { Center = new Vec3(0, 0.5f + 0.5f / 0.6f, 0), DeltaTime = Dt }, 0);
        Check(!inGroove.LastInput.Grounded, "no ground in a steep groove");

        Motor inCorner = MotorOn(new Planes(new Vec3(0, 1, 0), new Vec3(1, 0, 0), new Vec3(0, 0, 1)) { Merged = true });
        inCorner.StepBody(new StepInput { Center = new Vec3(0.5f, 1, 0.5f), DeltaTime = Dt }, 0);
        Check(inCorner.LastInput.Grounded, "ground in the corner of a room");
    }

    public static void ABodyKeepsItsFallAndStandsOnlyOnGentleSlopes()
    {
        var input = new StepInput { Center = new Vec3(0, 5, 0), Velocity = new Vec3(0, -2, 0), DesiredVelocity = new Vec3(0, 0, 3), DeltaTime = Dt };
        Check(MotorOn(Planes.Floor()).StepBody(input, 4).Equals(new Vec3(0, -2, 3)), "no jump in the air");
        foreach (float rise in new[] { 0.8f, 0.6f })
        {
            Motor motor = MotorOn(new Planes(new Vec3(1.4f - rise, rise, 0)));
            input.Center = new Vec3(0, 0.5f + 0.5f / rise, 0);
            bool jumped = motor.StepBody(input, 4).Y == 4;
            Check(jumped == rise > 0.7f && motor.LastInput.Grounded == jumped, "a jump on 37 degrees, and none on 53");
        }
    }
}
