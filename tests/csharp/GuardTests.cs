using System;
using System.IO;
using System.Linq;
using Unwedge;
using static Runner;

static class GuardTests
{
    static Guard Player() => new Guard(new Settings(Preset.Player, 0.5f, 2));

    static StepInput Wedged => new StepInput
    {
        Center = new Vec3(1.2f, 1, 0), DesiredVelocity = new Vec3(3, 0, 0), Grounded = true, DeltaTime = 1f / 60,
    };

    static byte[] StateOf(Guard guard)
    {
        var bytes = new byte[Guard.StateSize];
        guard.SaveState(bytes);
        return bytes;
    }

    public static void ARecordedRunHasTheBitsOfCpp()
    {
        var replay = new Replay(Recording);
        replay.Run();
        const StepFlags busy = StepFlags.Steered | StepFlags.Detouring | StepFlags.Shifted | StepFlags.Suspended;
        Check(replay.Steps == 3000 && (replay.Seen & busy) == busy, $"a busy run, not {replay.Steps} steps of {replay.Seen}");
        Check(replay.MotorSteps == 2400, "the manual's loops, repeated by the motor");

        var changed = (byte[])Recording.Clone();
        changed[changed.Length - 12] ^= 1; // The lowest bit of the last step's risk.
        Throws<InvalidDataException>("step 2999", new Replay(changed).Run);
    }

    public static void ABackendsExceptionComesOutOfTheStepAndChangesNothing()
    {
        Planes corner = Planes.Corner();
        var backend = new ColliderBackend(corner);
        Guard guard = Player();
        byte[] before = StateOf(guard);
        uint queries = Player().Step(backend, Wedged).Queries;
        Check(queries > 2, "several queries");
        for (int failing = 1; failing <= queries; ++failing)
        {
            int asked = 0;
            corner.OnQuery = () => { if (++asked == failing) throw new IOException("broken engine"); };
            Throws<IOException>("broken engine", () => guard.Step(backend, Wedged));
            Check(asked == failing, "no query after the one that threw");
            Check(StateOf(guard).SequenceEqual(before), "the state as it was");
        }
        corner.OnQuery = null;
        Check(guard.Step(backend, Wedged).Queries == queries, "a normal step afterwards");
    }

    public static void ABackendMayStepAnotherGuardAndCollectGarbage()
    {
        Planes corner = Planes.Corner();
        StepOutput alone = Player().Step(new ColliderBackend(corner), Wedged);
        corner.OnQuery = () =>
        {
            Player().Step(new ColliderBackend(Planes.Floor()), Wedged);
            GC.Collect();
        };
        Check(Player().Step(new ColliderBackend(corner), Wedged).Equals(alone), "the same answer");
    }

    public static void ASavedStateRollsBack()
    {
        var backend = new ColliderBackend(Planes.Floor());
        Guard guard = Player();
        guard.Suspend(1);
        byte[] saved = StateOf(guard);
        guard.Suspend(0);
        Check(guard.Step(backend, Wedged).Flags != StepFlags.Suspended, "the suspension ended");
        guard.LoadState(saved);
        Check(guard.Step(backend, Wedged).Flags == StepFlags.Suspended, "the suspension back");
        Throws<ArgumentException>("StateSize", () => guard.LoadState(new byte[3]));
        Throws<ArgumentException>("SaveState", () => guard.LoadState(new byte[Guard.StateSize]));
    }

    public static void GivenContactsReachTheGuard()
    {
        var backend = new ColliderBackend(Planes.Floor());
        Func<StepInput, uint> queriesFor = given =>
        {
            Guard guard = Player();
            uint queries = 0;
            for (int frame = 0; frame < 60; ++frame) queries += guard.Step(backend, given).Queries;
            return queries;
        };
        StepInput input = Wedged;
        uint unknown = queriesFor(input);
        input.Contacts = new[] { new Contact { Point = new Vec3(1.2f, 0, 0), Normal = new Vec3(0, 1, 0) } };
        input.ContactCount = 1;
        Check(queriesFor(input) < unknown, "fewer queries");
        input.ContactCount = 2;
        Throws<ArgumentException>("ContactCount", () => Player().Step(backend, input));
    }

    public static void AFullBufferKeepsTheDeepestContacts()
    {
        var contacts = new Contact[2];
        int count = new ColliderBackend(Planes.Corner()).OverlapCapsule(Planes.Body(Wedged.Center, 0.55f), 1, contacts, 2);
        Check(count == 2 && contacts.All(contact => contact.Normal.Y == 0), "the walls and not the floor");
    }

    public static void MistakesAreNamed()
    {
        Guard guard = Player();
        guard.Resize(0.4f, 1);
        Check(guard.Settings["height"] == 1 && Settings.Names.Contains("world.up.z") && Library.Version >= 10000, "settings by name");
        Throws<ArgumentException>("skinn", () => guard.Settings["skinn"] = 1);
        Throws<ArgumentException>("skin?", () => guard.Settings["skin\0"] = 1);
        Throws<ArgumentException>("xxx", () => guard.Settings[new string('x', 5000)] = 1);
        Throws<ArgumentException>("ray_count", () => guard.Settings["ray_count"] = 4.5);
        Throws<ArgumentException>("radius", () => new Settings(Preset.Agent, -1, 2));
        Throws<ArgumentNullException>("backend", () => guard.Step(null, Wedged));

        StepInput paused = Wedged;
        paused.DeltaTime = 0;
        Check(guard.Step(new ColliderBackend(Planes.Floor()), paused).Outcome == Outcome.InvalidInput, "a refusal");
        Check(Library.LastError.Contains("input.dt"), "the field's name");
    }

    public static void TheSetupCheckFindsFeetGivenAsTheCenter()
    {
        var backend = new ColliderBackend(Planes.Floor());
        Guard guard = Player();
        var check = new SetupCheck();
        string advice = "";
        var input = new StepInput { Grounded = true, DeltaTime = 1f / 60 };
        for (int frame = 0; frame < 300; ++frame) advice += check.Watch(guard.Settings, backend, input, guard.Step(backend, input));
        Check(advice.Contains("feet"), $"advice about the feet, not '{advice}'");
    }
}
