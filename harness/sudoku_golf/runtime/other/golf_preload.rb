# Ruby loads this before every entry. The lines that it has parsed stay on its heap as strings, so
# a quine must not list the heap.
$LOAD_PATH.delete(ENV.delete("RUBYLIB"))
if File.pipe?($0) || File.zero?($0) # Only a quine's file is a pipe, and empty once it is open.
  ObjectSpace.singleton_class.undef_method(:each_object, :_id2ref)
  ObjectSpace.undef_method(:each_object, :_id2ref)
  $LOADED_FEATURES.push("objspace.so", "objspace.rb")
end
