// What passes between unwedge and a physics engine. The structs are laid out as in unwedge.h.
using System.Runtime.InteropServices;

namespace Unwedge
{
    /// <summary>The three queries of docs/writing-a-backend.md. An exception comes out of Guard.Step.</summary>
    public interface IBackend
    {
        bool CastRay(Vec3 origin, Vec3 direction, float distance, uint mask, out Hit hit);
        bool CastCapsule(Capsule capsule, Vec3 direction, float distance, uint mask, out Hit hit);
        /// <summary>Returns how many contacts it wrote: the deepest, if there are more than the capacity.</summary>
        int OverlapCapsule(Capsule capsule, uint mask, Contact[] contacts, int capacity);
    }

    /// <summary>All points within the radius of the segment from A to B.</summary>
    [StructLayout(LayoutKind.Sequential)]
    public struct Capsule
    {
        public Vec3 A, B;
        public float Radius;

        public Capsule(Vec3 a, Vec3 b, float radius) { A = a; B = b; Radius = radius; }
    }

    /// <summary>What was met. Every field may stay zero.</summary>
    [StructLayout(LayoutKind.Sequential)]
    public struct Obstacle
    {
        /// <summary>At the point of contact.</summary>
        public Vec3 Velocity;
        /// <summary>0 to 31.</summary>
        public uint Layer;
        uint loose;

        /// <summary>True for a body that gives way when pushed: a prop, a sprung door, another character.</summary>
        public bool Loose { get => loose != 0; set => loose = value ? 1u : 0u; }
    }

    [StructLayout(LayoutKind.Sequential)]
    public struct Hit
    {
        /// <summary>On the obstacle.</summary>
        public Vec3 Point;
        /// <summary>Unit length, out of the obstacle.</summary>
        public Vec3 Normal;
        /// <summary>Travelled, in world units: not a fraction.</summary>
        public float Distance;
        public Obstacle Obstacle;
        /// <summary>Any number that tells bodies apart, or zero.</summary>
        public ulong Body;
    }

    [StructLayout(LayoutKind.Sequential)]
    public struct Contact
    {
        public Vec3 Point;
        public Vec3 Normal;
        /// <summary>Positive inside the capsule that was asked about.</summary>
        public float Depth;
        public Obstacle Obstacle;
        public ulong Body;
        uint merged;

        /// <summary>
        /// True for the one push-out of a whole mesh, even one with no depth. The library then finds the mesh's faces with
        /// casts, and needs Body on hits and contacts for that.
        /// </summary>
        public bool Merged { get => merged != 0; set => merged = value ? 1u : 0u; }
    }
}
