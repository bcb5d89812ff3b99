// This file has not been run, or compiled against Unity.
using UnityEngine;
using Unwedge;

/// <summary>
/// Add it to an empty object and press Play. It drops a character into a crevice that is too steep to stand in.
/// Steer it with the two fields in the Inspector.
/// </summary>
public sealed class CreviceSample : MonoBehaviour
{
    public Vector3 wantedVelocity;
    public bool jump;

    UnwedgeCharacter character;

    void Start()
    {
        foreach (float side in new[] { -1f, 1f })
        {
            AddBlock(new Vector3(5.6f * side, -1, 0), new Vector3(10, 2, 10), 0);
            AddBlock(new Vector3(0.39f * side, -0.645f, 0), new Vector3(1.34f, 0.2f, 10), 63.4f * side);
        }

        GameObject player = GameObject.CreatePrimitive(PrimitiveType.Capsule);
        DestroyImmediate(player.GetComponent<Collider>());
        player.transform.position = new Vector3(0, 2, 0);
        player.AddComponent<CharacterController>();
        character = player.AddComponent<UnwedgeCharacter>();
        character.onTrapped.AddListener(character.Unstick);
    }

    void Update() => character.Move(wantedVelocity, jump ? 4 : 0);

    static void AddBlock(Vector3 center, Vector3 size, float degrees)
    {
        Transform block = GameObject.CreatePrimitive(PrimitiveType.Cube).transform;
        block.SetPositionAndRotation(center, Quaternion.Euler(0, 0, degrees));
        block.localScale = size;
    }
}
