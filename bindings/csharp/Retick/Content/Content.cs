#nullable enable
using System;
using System.Collections.Generic;
using System.Linq;
using static Retick.Boundary;
using static Retick.Native;

namespace Retick.Content
{
    /// <summary>Kinds of entities that a designer describes in JSON.</summary>
    public sealed unsafe class Prefabs : Asset
    {
        /// <summary>
        /// One file, or each .json and .jsonc file in a folder, for worlds with this one's components. With files in
        /// memory, the path names one of those or their folder.
        /// </summary>
        public Prefabs(string path, World world, IReadOnlyDictionary<string, byte[]>? files = null)
        {
            using Arguments arguments = new();
            ContentOptions options = Level.Describe(arguments, files);
            IntPtr made;
            Adopt(retick_prefabs_load(path, world.Handle, &options, &made), &made);
        }

        public PrefabId this[string name]
        {
            get
            {
                PrefabId id = default;
                Check(retick_prefabs_find(Handle, name, &id));
                return id;
            }
        }

        public Entity Spawn(World world, PrefabId id) => Spawn(world, id, null, 0);

        /// <summary>
        /// The override takes the place of a component of the root. A Transform moves the children along.
        /// </summary>
        public Entity Spawn<T>(World world, PrefabId id, T value) where T : unmanaged
        {
            Component given = new() { Type = world.Component<T>(), Value = &value };
            return Spawn(world, id, &given, 1);
        }

        private Entity Spawn(World world, PrefabId id, Component* overrides, nuint count)
        {
            Entity root;
            Check(retick_spawn(world.Writable, Handle, id, overrides, count, &root));
            return root;
        }
    }

    /// <summary>The position is its centre, and the size its whole width and height.</summary>
    public readonly record struct SpawnedObject(Entity Entity, string Name, Vec2 Position, Vec2 Size, Fixed Rotation);

    /// <summary>A map from the Tiled editor, in .tmx or .tmj.</summary>
    public sealed unsafe class Level : Asset
    {
        /// <summary>With prefabs, the class of each object must name one, or be among the shape classes.</summary>
        public Level(string path, Prefabs? prefabs = null, Fixed pixelsPerUnit = default, string[]? shapeClasses = null,
            IReadOnlyDictionary<string, byte[]>? files = null)
        {
            using Arguments arguments = new();
            ContentOptions options = Describe(arguments, files);
            options.Prefabs = prefabs?.Handle.Handle ?? IntPtr.Zero;
            options.PixelsPerUnit = pixelsPerUnit;
            options.ShapeClasses = arguments.All((shapeClasses ??= Array.Empty<string>()).Select(arguments.Text));
            options.ShapeClassCount = (nuint)shapeClasses.Length;
            IntPtr made;
            Adopt(retick_level_load(path, &options, &made), &made);
            GC.KeepAlive(prefabs);
        }

        /// <summary>Spawns each object that has a prefab, and moves one that has a Transform to its place.</summary>
        public SpawnedObject[] Spawn(World world)
        {
            LevelObject* first;
            nuint count;
            Check(retick_level_spawn(world.Writable, Handle, &first, &count));
            SpawnedObject[] spawned = Array.ConvertAll(new Span<LevelObject>(first, (int)count).ToArray(), each =>
                new SpawnedObject(each.Entity, Text(each.Name)!, each.Position, each.Extent, each.Rotation));
            GC.KeepAlive(this);
            return spawned;
        }

        internal static ContentOptions Describe(Arguments arguments, IReadOnlyDictionary<string, byte[]>? files) =>
            new()
            {
                Size = (nuint)sizeof(ContentOptions),
                Files = files == null ? null : arguments.All(
                files.Select(file =>
                    new File { Path = arguments.Text(file.Key), Bytes = arguments.Bytes(file.Value) })),
                FileCount = (nuint)(files?.Count ?? 0),
            };
    }
}
