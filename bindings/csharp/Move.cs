using System.Runtime.InteropServices;

namespace Unwedge
{
    /// <summary>How the engine moves the character. unwedge/move.hpp explains each.</summary>
    public enum Drive : uint { Displacement, Velocity, RigidBody }

    /// <summary>What is under a character.</summary>
    [StructLayout(LayoutKind.Sequential)]
    public struct Ground
    {
        uint walkable;
        /// <summary>Also of ground that is too steep to walk. Zero in the air.</summary>
        public Vec3 Normal;
        /// <summary>With which it carries the character.</summary>
        public Vec3 Velocity;

        public bool Walkable { get => walkable != 0; set => walkable = value ? 1u : 0u; }
    }

    /// <summary>What the game tells the motor once a step.</summary>
    public struct MoveInput
    {
        /// <summary>The motor works out its Velocity, GroundVelocity, Grounded and Jump, whatever they hold.</summary>
        public StepInput Step;
        public Drive Drive;
        /// <summary>Above zero, the character jumps at this speed if it stands.</summary>
        public float JumpSpeed;
        /// <summary>A rigid body's linear velocity, as the last physics step left it.</summary>
        public Vec3? BodyVelocity;
        /// <summary>For a game with its own gravity, jumps and acceleration: the velocity that it would move with.</summary>
        public Vec3? OwnVelocity;
        /// <summary>The engine's own ground, in place of the motor's ground test.</summary>
        public Ground? Ground;
    }

    /// <summary>Put the character at Start, then move it by Motion or with Velocity. It is laid out as in unwedge.h.</summary>
    [StructLayout(LayoutKind.Sequential)]
    public struct Move
    {
        internal uint Size;
        public Vec3 Start, Velocity, Motion;
        /// <summary>The horizontal part of Velocity that is the character's own.</summary>
        public Vec3 Walk;
        uint grounded, jumped, rescued;
        public Ground Ground;
        public uint GroundQueries;
        /// <summary>The guard's answer, for the outcome and the flags.</summary>
        public StepOutput Output;
        internal Native.Input Input;

        public bool Grounded => grounded != 0;
        public bool Jumped => jumped != 0;
        /// <summary>Start is a teleport to a free place, so reset any interpolation. A step up or down is none.</summary>
        public bool Rescued => rescued != 0;
    }
}
