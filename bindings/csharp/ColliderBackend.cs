// tests/backends/collider_backend.hpp is this logic in C++, for the scenes on PhysX. A test holds the two to the same bits.
using System;

namespace Unwedge
{
    /// <summary>
    /// An engine that, like Unity, answers with lists of colliders. The first three calls fill the list, in any order,
    /// and return its length. The rest read its entries.
    /// </summary>
    public interface IColliderQueries
    {
        int CastRay(Vec3 origin, Vec3 direction, float distance, uint mask);
        int CastCapsule(Capsule capsule, Vec3 direction, float distance, uint mask);
        int OverlapCapsule(Capsule capsule, uint mask);

        /// <summary>False for the character's own colliders, and for those that it passes through.</summary>
        bool Blocks(int entry);
        /// <summary>After a cast: the point, normal and distance. The distance is zero if the cast began inside.</summary>
        Hit HitOf(int entry);
        /// <summary>After an overlap: the shortest move that takes its capsule out of the whole collider.</summary>
        bool PushOut(int entry, out Vec3 direction, out float depth);
        Obstacle Describe(int entry, Vec3 point, out ulong body);
    }

    /// <summary>Implement it beside IColliderQueries, to have the true faces of meshes found with casts.</summary>
    public interface IMeshColliders
    {
        /// <summary>After an overlap: whether the collider is a concave mesh or a terrain.</summary>
        bool IsMesh(int entry);
    }

    /// <summary>Makes a backend of such an engine.</summary>
    public sealed class ColliderBackend : IBackend
    {
        readonly IColliderQueries engine;

        public ColliderBackend(IColliderQueries engine)
        {
            if (engine == null) throw new ArgumentNullException(nameof(engine));
            this.engine = engine;
        }

        public bool CastRay(Vec3 origin, Vec3 direction, float distance, uint mask, out Hit hit) =>
            Nearest(engine.CastRay(origin, direction, distance, mask), out hit);

        public bool CastCapsule(Capsule capsule, Vec3 direction, float distance, uint mask, out Hit hit) =>
            Nearest(engine.CastCapsule(capsule, direction, distance, mask), out hit);

        public int OverlapCapsule(Capsule capsule, uint mask, Contact[] contacts, int capacity)
        {
            int count = 0;
            int entries = engine.OverlapCapsule(capsule, mask);
            for (int entry = 0; entry < entries; ++entry)
            {
                var contact = new Contact();
                if (!engine.Blocks(entry)) continue;
                contact.Merged = engine is IMeshColliders meshes && meshes.IsMesh(entry);
                if (!engine.PushOut(entry, out contact.Normal, out contact.Depth))
                {
                    if (!contact.Merged) continue;
                    contact = new Contact { Merged = true }; // Its faces cancel.
                }
                contact.Point = DeepestPoint(capsule, contact.Normal) + contact.Normal * contact.Depth;
                contact.Obstacle = engine.Describe(entry, contact.Point, out contact.Body);
                count = KeepDeepest(contact, contacts, count, capacity);
            }
            return count;
        }

        /// <summary>A collider that the cast began in has no true point or normal, so it is left to the overlap.</summary>
        bool Nearest(int entries, out Hit nearest)
        {
            nearest = new Hit();
            int chosen = -1;
            for (int entry = 0; entry < entries; ++entry)
            {
                Hit hit = engine.HitOf(entry);
                if (!(hit.Distance > 0) || (chosen >= 0 && hit.Distance >= nearest.Distance) || !engine.Blocks(entry)) continue;
                nearest = hit;
                chosen = entry;
            }
            if (chosen >= 0) nearest.Obstacle = engine.Describe(chosen, nearest.Point, out nearest.Body);
            return chosen >= 0;
        }

        /// <summary>The capsule's furthest point against the normal; beside its middle if it lies flat on the face.</summary>
        static Vec3 DeepestPoint(Capsule capsule, Vec3 normal)
        {
            const float flat = 0.01f; // Radii.
            Vec3 axis = capsule.B - capsule.A;
            float lean = Vec3.Dot(axis, normal);
            float share = Math.Abs(lean) <= (float)(flat * capsule.Radius) ? 0.5f : lean > 0 ? 0 : 1;
            return capsule.A + axis * share - normal * capsule.Radius;
        }

        static int KeepDeepest(Contact contact, Contact[] contacts, int count, int capacity)
        {
            if (count < capacity)
            {
                contacts[count] = contact;
                return count + 1;
            }
            int shallowest = 0;
            for (int i = 1; i < count; ++i) if (contacts[i].Depth < contacts[shallowest].Depth) shallowest = i;
            if (count > 0 && contact.Depth > contacts[shallowest].Depth) contacts[shallowest] = contact;
            return count;
        }
    }
}
