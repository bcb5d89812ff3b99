// unwedge.h in C#. Every argument is plain memory, so that a call needs no marshalling and makes no garbage.
using System;
using System.Runtime.InteropServices;

namespace Unwedge
{
    enum Result { Ok, Null, Size, Name, Value, Bytes, Backend }

    static unsafe class Native
    {
#if (UNITY_IOS || UNITY_TVOS || UNITY_VISIONOS || UNITY_WEBGL) && !UNITY_EDITOR
        const string Name = "__Internal"; // These link plug-ins statically.
#else
        const string Name = "unwedge_c";
#endif
        const CallingConvention C = CallingConvention.Cdecl;

        public const int MaxContacts = 64;

        [StructLayout(LayoutKind.Sequential)]
        public struct Settings
        {
            public uint Size, Stamp;
            public fixed byte Bytes[1016];
        }

        /// <summary>A state, or what a motor, the setup check or the unstuck command remembers.</summary>
        [StructLayout(LayoutKind.Sequential)]
        public struct Memory
        {
            public uint Size, Stamp;
            public fixed byte Bytes[504];

            public static Memory Fresh => new Memory { Size = (uint)sizeof(Memory) };
        }

        [StructLayout(LayoutKind.Sequential)]
        public struct Backend
        {
            public uint Size, HitSize, ContactSize;
            public IntPtr Context, CastRay, CastCapsule, OverlapCapsule;
        }

        [StructLayout(LayoutKind.Sequential)]
        public struct Input
        {
            public uint Size;
            public Vec3 Center, DesiredVelocity, Velocity, GroundVelocity;
            public float DeltaTime;
            public uint Grounded, Jump, HasGoal;
            public float DistanceToGoal;
            public uint Mode, DetailLevel, Stagger, ContactCount;
            public Contact* Contacts;

            /// <summary>The caller has pinned the input's contacts at <paramref name="pinned"/>.</summary>
            public Input(ref StepInput input, Contact* pinned)
            {
                if (input.ContactCount < 0 || input.ContactCount > (input.Contacts?.Length ?? 0))
                    throw new ArgumentException("ContactCount is outside the array Contacts.", nameof(input));
                Size = (uint)sizeof(Input);
                Center = input.Center;
                DesiredVelocity = input.DesiredVelocity;
                Velocity = input.Velocity;
                GroundVelocity = input.GroundVelocity;
                DeltaTime = input.DeltaTime;
                Grounded = input.Grounded ? 1u : 0u;
                Jump = input.Jump ? 1u : 0u;
                HasGoal = input.DistanceToGoal.HasValue ? 1u : 0u;
                DistanceToGoal = input.DistanceToGoal.GetValueOrDefault();
                Mode = (uint)input.Mode;
                DetailLevel = (uint)input.DetailLevel;
                Stagger = input.Stagger;
                ContactCount = (uint)input.ContactCount;
                Contacts = pinned;
            }

            /// <summary>The game's input, with what the motor has worked out.</summary>
            public StepInput Over(StepInput given)
            {
                given.DesiredVelocity = DesiredVelocity;
                given.Velocity = Velocity;
                given.GroundVelocity = GroundVelocity;
                given.Grounded = Grounded != 0;
                given.Jump = Jump != 0;
                return given;
            }

            /// <summary>What to pin. An empty array pins as null, which would turn "nothing touches" into "unknown".</summary>
            public static Contact[] ContactsOf(ref StepInput input) => input.Contacts?.Length == 0 ? noContacts : input.Contacts;
        }

        [StructLayout(LayoutKind.Sequential)]
        public struct MoveInput
        {
            public uint Size;
            public Vec3 Center, Wanted;
            public float DeltaTime, JumpSpeed;
            public Drive Drive;
            public float Acceleration, AirAcceleration;
            public uint HasBodyVelocity, HasOwnVelocity, HasGround, HasGoal;
            public Vec3 BodyVelocity, OwnVelocity;
            public Ground Ground;
            public float DistanceToGoal;
            public Vec3 KnockBack, Wind;
            public uint Mode, DetailLevel, Stagger, ContactCount;
            public Contact* Contacts;

            public MoveInput(ref Unwedge.MoveInput input, Motor motor, Contact* pinned)
            {
                var step = new Input(ref input.Step, pinned);
                Size = (uint)sizeof(MoveInput);
                Center = step.Center;
                Wanted = step.DesiredVelocity;
                DeltaTime = step.DeltaTime;
                JumpSpeed = input.JumpSpeed;
                Drive = input.Drive;
                Acceleration = motor.Acceleration;
                AirAcceleration = motor.AirAcceleration;
                HasBodyVelocity = input.BodyVelocity.HasValue ? 1u : 0u;
                HasOwnVelocity = input.OwnVelocity.HasValue ? 1u : 0u;
                HasGround = input.Ground.HasValue ? 1u : 0u;
                HasGoal = step.HasGoal;
                BodyVelocity = input.BodyVelocity.GetValueOrDefault();
                OwnVelocity = input.OwnVelocity.GetValueOrDefault();
                Ground = input.Ground.GetValueOrDefault();
                DistanceToGoal = step.DistanceToGoal;
                KnockBack = motor.KnockBack;
                Wind = motor.Wind;
                Mode = step.Mode;
                DetailLevel = step.DetailLevel;
                Stagger = step.Stagger;
                ContactCount = step.ContactCount;
                Contacts = pinned;
            }
        }

        static readonly Contact[] noContacts = new Contact[1];

        [DllImport(Name, CallingConvention = C)]
        public static extern uint unwedge_version();
        [DllImport(Name, CallingConvention = C)]
        public static extern IntPtr unwedge_last_error();
        [DllImport(Name, CallingConvention = C)]
        public static extern Result unwedge_preset(Settings* settings, Preset preset, float radius, float height, float metre);
        [DllImport(Name, CallingConvention = C)]
        public static extern Result unwedge_set(Settings* settings, byte* name, double value);
        [DllImport(Name, CallingConvention = C)]
        public static extern Result unwedge_get(Settings* settings, byte* name, double* value);
        [DllImport(Name, CallingConvention = C)]
        public static extern IntPtr unwedge_setting_name(uint index);
        [DllImport(Name, CallingConvention = C)]
        public static extern Result unwedge_step(Settings* settings, Memory* state, Backend* backend, Input* input, StepOutput* output);
        [DllImport(Name, CallingConvention = C)]
        public static extern Result unwedge_motor_step(Settings* settings, Memory* state, Memory* motor, Backend* backend, MoveInput* input, Move* move);
        [DllImport(Name, CallingConvention = C)]
        public static extern Result unwedge_motor_stepped_height(Settings* settings, Memory* motor, Vec3* center, float* height);
        [DllImport(Name, CallingConvention = C)]
        public static extern Result unwedge_motor_resize(Settings* settings, Memory* state, Backend* backend, float radius, float height,
                                                         Vec3* center, uint* fits);
        [DllImport(Name, CallingConvention = C)]
        public static extern Result unwedge_reset(Memory* state);
        [DllImport(Name, CallingConvention = C)]
        public static extern Result unwedge_suspend(Memory* state, float seconds);
        [DllImport(Name, CallingConvention = C)]
        public static extern Result unwedge_resize(Settings* settings, Memory* state, float radius, float height);
        [DllImport(Name, CallingConvention = C)]
        public static extern Result unwedge_check_setup(Memory* check, Settings* settings, Backend* backend, Input* input,
                                                        StepOutput* output, IntPtr* advice);
        [DllImport(Name, CallingConvention = C)]
        public static extern Result unwedge_unstuck_watch(Memory* unstuck, Settings* settings, Backend* backend, Input* input,
                                                          StepOutput* output);
        [DllImport(Name, CallingConvention = C)]
        public static extern Result unwedge_unstuck_request(Memory* unstuck, Settings* settings, Backend* backend, IntPtr canStand,
                                                            Vec3* center, uint* found);

        public static void Check(Result result)
        {
            if (result == Result.Ok) return;
            if (result == Result.Name || result == Result.Value) throw new ArgumentException(Library.LastError);
            throw new InvalidOperationException(Library.LastError);
        }
    }

    public static class Library
    {
        /// <summary>Of the native library: 1.2.3 is 10203.</summary>
        public static uint Version => Native.unwedge_version();

        /// <summary>False if there is no native library for this platform. Every other call then throws.</summary>
        public static bool IsAvailable
        {
            get
            {
                try { return Version != 0; }
                catch (Exception error) when (error is TypeLoadException || error is BadImageFormatException) { return false; }
            }
        }

        /// <summary>Why this thread's last refused call was refused. Reading it makes a string.</summary>
        public static string LastError => Marshal.PtrToStringAnsi(Native.unwedge_last_error());
    }
}
