using System.Runtime.InteropServices;

namespace Unwedge
{
    /// <summary>In Unity it converts to and from Vector3 by itself.</summary>
    [StructLayout(LayoutKind.Sequential)]
    public struct Vec3
    {
        public float X, Y, Z;

        public Vec3(float x, float y, float z) { X = x; Y = y; Z = z; }

        public bool IsZero => X == 0 && Y == 0 && Z == 0;

        public static Vec3 operator +(Vec3 a, Vec3 b) => new Vec3(a.X + b.X, a.Y + b.Y, a.Z + b.Z);
        public static Vec3 operator -(Vec3 a, Vec3 b) => new Vec3(a.X - b.X, a.Y - b.Y, a.Z - b.Z);
        public static Vec3 operator *(Vec3 v, float k) => new Vec3(v.X * k, v.Y * k, v.Z * k);

        // The casts stop a runtime from keeping more precision than C++ does.
        public static float Dot(Vec3 a, Vec3 b) => (float)((float)(a.X * b.X) + (float)(a.Y * b.Y)) + (float)(a.Z * b.Z);

        public override string ToString() => $"({X}, {Y}, {Z})";

#if UNITY_5_3_OR_NEWER
        public static implicit operator Vec3(UnityEngine.Vector3 v) => new Vec3(v.x, v.y, v.z);
        public static implicit operator UnityEngine.Vector3(Vec3 v) => new UnityEngine.Vector3(v.X, v.Y, v.Z);
#endif
    }
}
