using System;
using Unwedge;

/// <summary>An engine written in C#: endless planes through the origin, each a collider.</summary>
sealed class Planes : IColliderQueries, IMeshColliders
{
    readonly Vec3[] normals;
    readonly Hit[] entries;

    /// <summary>Called at the start of every query.</summary>
    public Action OnQuery;

    /// <summary>Gives one push-out for all the planes, as for a mesh.</summary>
    public bool Merged;
    /// <summary>And says so.</summary>
    public bool AdmitsMerging;

    public Planes(params Vec3[] normals)
    {
        this.normals = normals;
        entries = new Hit[normals.Length];
    }

    public static Planes Floor() => new Planes(new Vec3(0, 1, 0));
    /// <summary>A floor, and a narrow corner that opens along X.</summary>
    public static Planes Corner() => new Planes(new Vec3(0, 1, 0), new Vec3(0.28f, 0, 0.96f), new Vec3(0.28f, 0, -0.96f));

    public static Capsule Body(Vec3 center, float radius) =>
        new Capsule(center - new Vec3(0, 0.5f, 0), center + new Vec3(0, 0.5f, 0), radius);

    /// <summary>A poor controller: it stops at the floor, and refuses a move that ends inside a wall.</summary>
    public Vec3 Move(Vec3 center, Vec3 motion)
    {
        Vec3 to = center + motion;
        to.Y = Math.Max(to.Y, 1);
        foreach (Vec3 normal in normals) if (Gap(Body(to, 0.49f), normal) < 0) return center;
        return to;
    }

    public int CastRay(Vec3 origin, Vec3 direction, float distance, uint mask) =>
        CastCapsule(new Capsule(origin, origin, 0), direction, distance, mask);

    public int CastCapsule(Capsule capsule, Vec3 direction, float distance, uint mask)
    {
        OnQuery?.Invoke();
        int count = 0;
        foreach (Vec3 normal in normals)
        {
            float gap = Gap(capsule, normal);
            float approach = -Vec3.Dot(normal, direction);
            if (gap <= 0) entries[count++] = new Hit();
            if (gap <= 0 || gap > distance * approach) continue;
            Vec3 point = Nearest(capsule, normal) + direction * (gap / approach);
            entries[count++] = new Hit { Point = point, Normal = normal, Distance = gap / approach };
        }
        return count;
    }

    public int OverlapCapsule(Capsule capsule, uint mask)
    {
        OnQuery?.Invoke();
        int count = 0;
        foreach (Vec3 normal in normals)
            if (Gap(capsule, normal) < 0) entries[count++] = new Hit { Normal = normal, Distance = -Gap(capsule, normal) };
        if (!Merged || count == 0) return count;
        var sum = new Vec3();
        for (int i = 0; i < count; ++i) sum += entries[i].Normal;
        entries[0].Normal = sum * (1 / (float)Math.Sqrt(Vec3.Dot(sum, sum)));
        return 1;
    }

    public bool IsMesh(int entry) => AdmitsMerging;
    public bool Blocks(int entry) => true;
    public Hit HitOf(int entry) => entries[entry];

    public bool PushOut(int entry, out Vec3 direction, out float depth)
    {
        direction = entries[entry].Normal;
        depth = entries[entry].Distance;
        return true;
    }

    public Obstacle Describe(int entry, Vec3 point, out ulong body)
    {
        body = 0;
        return new Obstacle();
    }

    static Vec3 Nearest(Capsule capsule, Vec3 normal) =>
        (Vec3.Dot(normal, capsule.A) < Vec3.Dot(normal, capsule.B) ? capsule.A : capsule.B) - normal * capsule.Radius;

    static float Gap(Capsule capsule, Vec3 normal) => Vec3.Dot(normal, Nearest(capsule, normal));
}
