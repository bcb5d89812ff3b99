using System;
using System.Runtime.InteropServices;

namespace Unwedge
{
    public enum Outcome : uint { Ok, Trapped, Crushed, GaveUp, InvalidInput }

    /// <summary>What was done and why. unwedge/output.hpp explains each. More may be added.</summary>
    [Flags]
    public enum StepFlags : uint
    {
        None = 0,
        Steered = 1 << 0,
        Clipped = 1 << 1,
        Detouring = 1 << 2,
        Hopped = 1 << 3,
        Shifted = 1 << 4,
        Pushed = 1 << 5,
        InputLocked = 1 << 6,
        EscapeStarted = 1 << 7,
        EscapeEnded = 1 << 8,
        GaveUp = 1 << 9,
        Suspended = 1 << 10,
        QueryCap = 1 << 12,
        Stepped = 1 << 13,
    }

    /// <summary>What the guard answers once a step. It is laid out as in unwedge.h.</summary>
    [StructLayout(LayoutKind.Sequential)]
    public struct StepOutput
    {
        internal uint Size;
        /// <summary>Use it in place of the desired velocity.</summary>
        public Vec3 Velocity;
        /// <summary>Add it to the velocity, once. Mostly zero.</summary>
        public Vec3 Impulse;
        /// <summary>Add it to the position, unswept, before moving. Mostly zero.</summary>
        public Vec3 Displacement;
        uint supported;
        /// <summary>After InvalidInput, Library.LastError names the field.</summary>
        public Outcome Outcome;
        public StepFlags Flags;
        /// <summary>For the upper body and for the legs. Unit length, or zero.</summary>
        public Vec3 WantedDirection, CorrectedDirection;
        /// <summary>From the first to the second, in radians.</summary>
        public float CorrectionAngle;
        /// <summary>0 in the open, 1 when wedged or about to be.</summary>
        public float Risk;
        public uint Queries;

        /// <summary>Steep faces hold the character up: stop falling, and allow a jump.</summary>
        public bool Supported => supported != 0;
    }
}
