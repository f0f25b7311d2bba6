# Calls a Ruby entry's function on each input, and sends the frames that wire.py describes.
require "json"

# All is in a module, so that the entry's top level starts with no variables.
module GolfDriver
  class NotJson < StandardError; end

  CHANNEL = STDERR.dup.binmode
  NAMES = { NilClass => "NoneType", String => "str", Array => "list" }.freeze

  class << self
    def main
      $stdout.sync = CHANNEL.sync = true
      first, *calls = $stdin.read.force_encoding("UTF-8").split("\n")
      @order = JSON.parse(first)
      @marker = [@order["marker"]].pack("H*")
      @overhead = microseconds
      function = load_function([@order["source"]].pack("H*").force_encoding("UTF-8"))
      send_frame("l")
      calls.each { |line| call(function, line) }
    rescue Exception => e
      send_error(e)
    ensure
      Process.exit!(0)
    end

    def call(function, line)
      args = unbilled { JSON.parse(line, max_nesting: false) }
      result = function.call(*args)
    rescue Exception => e
      send_error(e)
    else
      unbilled { send_result(result) }
    end

    def load_function(source)
      begin
        RubyVM::InstructionSequence.compile(source, "entry.rb")
      rescue SyntaxError => e
        refuse("Ruby refuses the source: #{e.message.scrub.lines.first.strip}", "Ruby cannot compile it")
      end
      $0 = "driver" # So a `__FILE__ == $0` guard is skipped.
      scope = TOPLEVEL_BINDING
      scope.eval(source, "entry.rb")
      name = @order["name"].to_sym
      method = scope.receiver.method(name) if scope.receiver.respond_to?(name, true)
      return require_def(method, name) if @order["form"] == "def"

      bound = scope.local_variable_get(name) if scope.local_variables.include?(name)
      bound = method unless bound.respond_to?(:call)
      bound || refuse("the entry does not bind `#{name}` to anything callable")
    end

    def require_def(method, name)
      code = method && RubyVM::InstructionSequence.of(method)
      return method if code && code.label == name.to_s && code.path == "entry.rb"

      refuse("there is no top-level `def #{name}`; a lambda does not count (rule 1)")
    end

    def refuse(reason, stable_reason = reason)
      send_frame("i", reason, stable_reason)
      Process.exit!(0)
    end

    def send_result(result)
      json = JSON.generate([plain(result, 0)], max_nesting: false)[1..-2]
      return send_frame("r", json) if json.bytesize <= @order["limit"].to_i

      send_frame("b", type_name(result), json[0, 400])
    rescue NotJson => e
      send_frame("t", type_name(result), "<#{result.class}>", e.message)
    end

    # The json library would quietly turn any other object into a string.
    def plain(value, depth)
      Kernel.raise NotJson, "data that holds itself, or is over 200 levels deep" if depth > 200
      case value
      when nil, true, false, Integer then value
      when Float then value.finite? ? value : Kernel.raise(NotJson, value.to_s)
      when String then text(value)
      when Array then value.map { |item| plain(item, depth + 1) }
      when Hash then value.to_h { |key, item| [text(key.to_s), plain(item, depth + 1)] }
      else Kernel.raise NotJson, "a value of type #{value.class}"
      end
    end

    def text(value)
      utf8 = String.new(value).force_encoding("UTF-8")
      utf8.valid_encoding? ? utf8 : Kernel.raise(NotJson, "a string that is not UTF-8")
    end

    def type_name(value) = NAMES.fetch(value.class) { value.class.to_s }

    def send_error(error)
      place = error.backtrace&.find { |frame| frame.start_with?("entry.rb:") }
      line = place ? place.split(":")[1] : 0
      text = error.message.scrub.lines.first.to_s.strip[0, 300]
      send_frame("x", line, 0, 0, 0, "", error.class, "", text)
    end

    def send_frame(kind, *fields)
      payload = fields.map { |field| field.to_s.b }.join("\0")
      CHANNEL.write([@marker, kind, payload.bytesize, @overhead, payload].pack("a*aNQ>a*"))
    end

    def unbilled
      started = microseconds
      result = yield
      @overhead += microseconds - started
      result
    end

    def microseconds = Process.clock_gettime(Process::CLOCK_PROCESS_CPUTIME_ID, :microsecond)
  end
end

GolfDriver.main
